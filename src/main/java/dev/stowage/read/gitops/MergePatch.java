package dev.stowage.read.gitops;

import dev.stowage.manifest.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** JSON merge patch (RFC 7386): maps merge, null removes, and anything else replaces. */
public final class MergePatch {
    private MergePatch() {}

    public static ObjectNode apply(JsonNode target, JsonNode patch) {
        ObjectNode result = target instanceof ObjectNode map ? Json.object().setAll(map) : Json.object();
        patch.forEachEntry((key, value) -> {
            if (value.isNull()) {
                result.remove(key);
            } else {
                result.set(key, value.isObject() ? apply(result.path(key), value) : value);
            }
        });
        return result;
    }
}
