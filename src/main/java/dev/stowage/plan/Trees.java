package dev.stowage.plan;

import dev.stowage.manifest.Json;
import dev.stowage.state.Stamp;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Compares objects by what users can set. */
public final class Trees {
    private Trees() {}

    /** Whether everything in {@code part} is in {@code whole} too. Lists must be equal. */
    static boolean covers(JsonNode whole, JsonNode part) {
        return part.isObject()
                ? part.properties().stream().allMatch(field -> covers(whole.path(field.getKey()), field.getValue()))
                : part.isNull() || whole.equals(part);
    }

    /** The object without its status, the server's bookkeeping and, unless wanted, the marks of deployers. */
    public static ObjectNode essence(JsonNode object, boolean marks) {
        ObjectNode essence = Json.object().setAll((ObjectNode) object);
        ObjectNode metadata = (ObjectNode) object.path("metadata").deepCopy();
        metadata.remove(List.of("uid", "resourceVersion", "generation", "creationTimestamp", "managedFields"));
        if (!marks) {
            Stamp.remove(metadata);
        }
        essence.remove("status");
        return essence.set("metadata", metadata);
    }
}
