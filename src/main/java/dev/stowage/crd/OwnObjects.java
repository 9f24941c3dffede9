package dev.stowage.crd;

import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Suggestions;
import dev.stowage.schema.Coercion;
import dev.stowage.schema.FieldPath;
import dev.stowage.schema.Schema;
import dev.stowage.schema.Validator;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Judges a run's own objects by a CRD that is not in force yet, so that the server cannot be asked. */
public final class OwnObjects {
    static final String INVALID = "invalid-object";

    private OwnObjects() {}

    /** Finds nothing for a version that the CRD lacks: that is an unknown kind. */
    public static List<Finding> judge(Crd after, Manifest object, @Nullable JsonNode live, int kubeMinor) {
        JsonNode version = after.version(object.version()).orElse(null);
        if (version == null) {
            return List.of();
        }
        Schema schema = Schema.of(after, object.version());
        List<String> problems = new ArrayList<>();
        ObjectNode written = object.body().deepCopy();
        boolean ignoresStatus = Json.at(version, "subresources", "status").isObject();
        if (ignoresStatus) {
            written.remove("status");
        }
        // On a copy, because server-side apply rejects the nulls that pruning would drop.
        ObjectNode known = written.deepCopy();
        for (Coercion.Pruned pruned : Coercion.prune(known, schema)) {
            Collection<String> siblings = siblings(pruned.path(), schema);
            if (!pruned.value().isNull() || !siblings.isEmpty()) {
                String hint =
                        Suggestions.didYouMean(pruned.path().key(), siblings).strip();
                problems.add(pruned.path() + ": is not in the schema" + (hint.isEmpty() ? "" : ". " + hint));
            }
        }
        if (!after.convertsByWebhook() && !after.storageVersion().equals(object.version())) {
            for (Coercion.Pruned pruned : Coercion.prune(known, Schema.of(after, after.storageVersion()))) {
                problems.add(pruned.path() + ": would be dropped, as the storage version " + after.storageVersion()
                        + " lacks it");
            }
        }
        JsonNode old = old(after, object, live, schema);
        if (old != null) {
            written = Ownership.afterApply(old, written, schema);
        }
        Coercion.applyDefaults(written, schema);
        Validator.ofWrite(written, old, schema, kubeMinor).stream()
                .filter(violation -> !violation.tolerated())
                .filter(violation ->
                        !ignoresStatus || !violation.path().section().equals("status"))
                .forEach(violation -> problems.add(violation.toString()));
        return problems.isEmpty()
                ? List.of()
                : List.of(Finding.refusal(INVALID, "does not fit the schema that " + after.name() + " will have")
                        .about(object)
                        .evidence(Lines.first(problems))
                        .remedy("Correct the object, or use a release of the CRD that it was written for."));
    }

    /** The live object as the server will read it, if that can be told. */
    private static @Nullable JsonNode old(Crd after, Manifest object, @Nullable JsonNode live, Schema schema) {
        if (live == null
                || !Json.text(live, "kind").equals(after.kind().name())
                || (after.convertsByWebhook() && !Json.text(live, "apiVersion").equals(object.apiVersion()))) {
            return null;
        }
        JsonNode old = live.deepCopy();
        Coercion.prune(old, schema);
        Coercion.applyDefaults(old, schema);
        return old;
    }

    private static Collection<String> siblings(FieldPath path, Schema root) {
        FieldPath above = path.parent();
        Schema parent = above == null ? null : root.at(above);
        return parent == null ? List.of() : parent.propertyNames();
    }
}
