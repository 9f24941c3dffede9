package dev.stowage.plan;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A workload that stops rolling its updates. The server then forbids the {@code rollingUpdate} that it filled in itself,
 * and no apply can remove a field that nobody owns.
 */
public final class Strategy {
    private Strategy() {}

    /** The merge patch that must come before the apply, if one must. It restarts no pod. */
    public static Optional<ObjectNode> patch(Manifest object, JsonNode live) {
        String field = fieldOf(object);
        String type = Json.text(object.body(), "spec", field, "type");
        if (!object.kind().group().equals("apps")
                || !Set.of("Recreate", "OnDelete").contains(type)
                || Json.at(object.body(), "spec", field).hasNonNull("rollingUpdate")
                || !Json.text(live, "spec", field, "type").equals("RollingUpdate")) {
            return Optional.empty();
        }
        ObjectNode patch = Json.object();
        Json.ensure(patch, "spec", field).put("type", type).putNull("rollingUpdate");
        return Optional.of(patch);
    }

    /** Dry runs cannot follow one another, so the rest of the change is tried under the old strategy. */
    static DryRun around(Manifest object, JsonNode live, Function<Manifest, DryRun> rehearse) {
        if (patch(object, live).isEmpty()) {
            return rehearse.apply(object);
        }
        String field = fieldOf(object);
        DryRun rest = rehearse.apply(
                object.edit(body -> Json.ensure(body, "spec", field).put("type", "RollingUpdate")));
        ObjectNode after = (ObjectNode) rest.after().deepCopy();
        Json.ensure(after, "spec").putObject(field).put("type", Json.text(object.body(), "spec", field, "type"));
        return new DryRun(after, rest.exact(), rest.rejection());
    }

    private static String fieldOf(Manifest object) {
        return object.kind().name().equals("Deployment") ? "strategy" : "updateStrategy";
    }
}
