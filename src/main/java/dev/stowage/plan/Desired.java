package dev.stowage.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.render.BuiltIn;
import dev.stowage.render.Item;
import dev.stowage.render.Rendered;
import dev.stowage.state.Stamp;
import dev.stowage.unit.UnitId;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns one unit's objects, as rendered, into what is sent to the server. */
final class Desired {
    private static final List<String> SERVERS_OWN =
            List.of("uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "selfLink");

    private final Rendered rendered;
    private final Consumer<Finding> findings;

    Desired(Rendered rendered, Consumer<Finding> findings) {
        this.rendered = rendered;
        this.findings = findings;
    }

    /** The object in a form that server-side apply takes, and in which a removed field goes away. */
    Manifest cleaned(Manifest object) {
        Manifest clean = object.editMetadata(metadata -> metadata.remove(SERVERS_OWN));
        if (BuiltIn.isGroup(object.kind().group())) {
            clean.body().remove("status");
        }
        if (object.kind().equals(Kind.CLUSTER_ROLE) && object.body().hasNonNull("aggregationRule")) {
            clean.body().remove("rules");
        }
        if (object.kind().equals(Kind.SECRET)) {
            clean = clean.edit(Desired::encodeStringData);
        }
        return Repeats.settle(
                clean,
                () -> rendered.items().stream()
                        .filter(item -> Workloads.isWorkload(item.id().kind()))
                        .map(Item::manifest),
                what -> findings.accept(Finding.warning(
                                "repeated-entry", "repeats the " + what + "; it is applied once, with the same effect")
                        .in(rendered.unit().name())
                        .about(object)
                        .remedy("Remove the repetition.")));
    }

    /** Adds the marks of its unit, if it has one to answer to, and of its Helm release. */
    Manifest marked(Manifest object, Optional<UnitId> owner) {

        return object.editMetadata(metadata -> {
            owner.ifPresent(id -> Stamp.addUnit(metadata, id));
            Stamp.releaseOf(rendered.unit())
                    .filter(_ -> !object.has(Hints.Flag.IN_CRDS_FOLDER))
                    .ifPresent(release -> Stamp.addRelease(metadata, release));
            if (object.isCrd()) {
                Json.ensure(metadata, "annotations").put(Stamp.KEEP_ANNOTATION, "keep");
            }
        });
    }

    /** The server never owns stringData, so a key that left it would stay in the Secret for ever. */
    private static void encodeStringData(ObjectNode secret) {
        JsonNode plain = secret.path("stringData");
        if (plain.isObject() && plain.valueStream().allMatch(value -> value.isString() || value.isNull())) {
            ObjectNode data = Json.ensure(secret, "data");
            Json.textMap(plain)
                    .forEach((key, value) -> data.put(key, Base64.getEncoder().encodeToString(value.getBytes(UTF_8))));
            secret.remove("stringData");
        }
    }
}
