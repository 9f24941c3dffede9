package dev.stowage.plan;

import dev.stowage.manifest.Json;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The fields that some managers own, in the form of {@code managedFields}. */
record FieldSet(ObjectNode fields) {
    static FieldSet of(JsonNode object, Predicate<JsonNode> entries) {
        return new FieldSet(Json.items(object, "metadata", "managedFields").stream()
                .filter(entries)
                .map(entry -> entry.path("fieldsV1"))
                .reduce(Json.object(), Json::merge, Json::merge));
    }

    boolean has(String... path) {
        return Json.at(fields, Arrays.stream(path).map(step -> "f:" + step).toArray(String[]::new))
                .isObject();
    }

    /** Removes from the object what this set holds and {@code spared} does not. With {@code items}, list items too. */
    void removeFrom(JsonNode object, FieldSet spared, boolean items) {
        remove(object, fields, spared.fields, items);
    }

    private static void remove(JsonNode node, JsonNode owned, JsonNode spared, boolean items) {
        for (Map.Entry<String, JsonNode> field : owned.properties()) {
            String step = field.getKey();
            boolean whole = !spared.has(step)
                    && (field.getValue().isEmpty() || (items && field.getValue().has(".")));
            if (step.startsWith("f:") && node instanceof ObjectNode object) {
                if (whole) {
                    object.remove(step.substring(2));
                } else {
                    remove(object.path(step.substring(2)), field.getValue(), spared.path(step), items);
                }
            } else if (step.length() > 2 && node instanceof ArrayNode list) {
                JsonNode key = Json.MAPPER.readTree(step.substring(2));
                Predicate<JsonNode> named = item -> step.startsWith("k:") ? Trees.covers(item, key) : item.equals(key);
                if (whole && items) {
                    list.removeIf(named);
                } else {
                    // An item keeps the fields that name it.
                    ObjectNode rest = Json.object().setAll((ObjectNode) field.getValue());
                    key.propertyNames().forEach(name -> rest.remove("f:" + name));
                    list.valueStream().filter(named).forEach(item -> remove(item, rest, spared.path(step), items));
                }
            }
        }
    }
}
