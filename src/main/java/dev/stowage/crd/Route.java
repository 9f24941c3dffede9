package dev.stowage.crd;

import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Json;
import dev.stowage.schema.Change;
import dev.stowage.schema.CrdDiff;
import dev.stowage.schema.Schema;
import dev.stowage.schema.SchemaDiff;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The way that stored objects take from a live CRD to the desired one. */
record Route(Crd live, Crd desired, CrdDiff diff) {

    static Route of(Crd live, Crd rendered) {
        Crd desired = keepsConversion(live, rendered) ? withConversionOf(live, rendered) : rendered;
        return new Route(live, desired, CrdDiff.between(live, desired));
    }

    /** Some operators set their CRDs' conversion themselves, and applying a CRD that has none leaves theirs be. */
    private static boolean keepsConversion(Crd live, Crd rendered) {
        if (!live.convertsByWebhook() || rendered.body().path("spec").has("conversion")) {
            return false;
        }
        List<JsonNode> setters = Json.items(live.body(), "metadata", "managedFields").stream()
                .map(entry -> Json.at(entry, "fieldsV1", "f:spec"))
                .filter(spec -> spec.path("f:conversion").has("f:strategy"))
                .toList();
        return !setters.isEmpty() && setters.stream().noneMatch(spec -> spec.has("f:group"));
    }

    private static Crd withConversionOf(Crd live, Crd rendered) {
        ObjectNode body = (ObjectNode) rendered.body().deepCopy();
        Json.ensure(body, "spec").set("conversion", Json.at(live.body(), "spec", "conversion"));
        return new Crd(body);
    }

    /** The versions that objects may be stored in. */
    List<String> stored() {
        return Stream.concat(Stream.of(live.storageVersion()), live.storedVersions().stream())
                .distinct()
                .toList();
    }

    List<String> removed() {
        return live.versionNames().stream()
                .filter(version -> desired.version(version).isEmpty())
                .toList();
    }

    boolean dropsWebhook() {
        return live.convertsByWebhook() && !desired.convertsByWebhook();
    }

    /** A release's webhook knows only that release's versions, so those that go must go while the old one runs. */
    boolean early() {
        return dropsWebhook() || (desired.convertsByWebhook() && !removed().isEmpty());
    }

    /** Whether every object must be written again. */
    boolean migrates() {
        return stored().stream().anyMatch(removed()::contains)
                || (dropsWebhook() && !stored().equals(List.of(storage())));
    }

    /** The version that the interim CRD stores. Early on, that can only be one which the old release knows. */
    String storage() {
        String wanted = desired.storageVersion();
        if (!early() || bridges().isEmpty()) {
            return wanted;
        }
        if (!dropsWebhook() && stored().stream().noneMatch(removed()::contains)) {
            return live.storageVersion();
        }
        return bridges().contains(wanted) ? wanted : ApiVersions.newest(bridges());
    }

    /** Whether the interim CRD converts by webhook. Otherwise the server only relabels objects, and prunes them. */
    boolean converts() {
        return early() ? live.convertsByWebhook() && !bridges().isEmpty() : desired.convertsByWebhook();
    }

    /** The versions differ in a way that takes a webhook, and neither release's webhook knows both. */
    boolean needsReleaseBetween() {
        return strandsObjects()
                || (early()
                        && bridges().isEmpty()
                        && SchemaDiff.between(Schema.of(live, live.storageVersion()), Schema.of(desired, storage()), "")
                                .stream()
                                .anyMatch(Change::narrows));
    }

    /** Without its webhook, not even an interim CRD could read all that is stored. */
    boolean strandsObjects() {
        return bypassesWebhook() && stored().size() > 1;
    }

    /** The live webhook does not know the version to move to, and must be switched off for the move. */
    boolean bypassesWebhook() {
        return live.convertsByWebhook() && !converts();
    }

    private List<String> bridges() {
        return live.versionNames().stream()
                .filter(version -> live.servedVersions().contains(version) || version.equals(live.storageVersion()))
                .filter(desired.versionNames()::contains)
                .toList();
    }
}
