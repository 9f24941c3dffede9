package dev.stowage.manifest;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Reads, writes and walks JSON trees. The walkers treat anything absent, null or of another shape as empty. */
public final class Json {
    public static final JsonMapper MAPPER = JsonMapper.shared();

    private Json() {}

    public static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    public static ArrayNode array() {
        return JsonNodeFactory.instance.arrayNode();
    }

    public static ArrayNode array(Collection<String> texts) {
        ArrayNode array = array();
        texts.forEach(array::add);
        return array;
    }

    /** For trusted text, such as a server's reply. Users' files go through {@link Yaml}. */
    public static ObjectNode parse(byte[] json) {
        return MAPPER.readTree(json) instanceof ObjectNode object ? object : object();
    }

    public static byte[] bytes(JsonNode node) {
        return MAPPER.writeValueAsBytes(node);
    }

    public static JsonNode at(JsonNode node, String... path) {
        JsonNode found = node;
        for (String key : path) {
            found = found.path(key);
        }
        return found;
    }

    /** The scalar at the path, as text. */
    public static String text(JsonNode node, String... path) {
        JsonNode found = at(node, path);
        return found.isValueNode() && !found.isNull() ? found.asString() : "";
    }

    public static String textOr(String fallback, JsonNode node, String... path) {
        String text = text(node, path);
        return text.isEmpty() ? fallback : text;
    }

    public static boolean isTrue(JsonNode node, String... path) {
        return text(node, path).equals("true");
    }

    public static long number(JsonNode node, String... path) {
        return at(node, path).asLong(0);
    }

    public static List<JsonNode> items(JsonNode node, String... path) {
        return at(node, path) instanceof ArrayNode array ? new ArrayList<>(array.values()) : List.of();
    }

    public static List<String> texts(JsonNode node, String... path) {
        return items(node, path).stream().map(item -> text(item)).toList();
    }

    public static Map<String, String> textMap(JsonNode node, String... path) {
        Map<String, String> map = new LinkedHashMap<>();
        at(node, path).properties().forEach(entry -> map.put(entry.getKey(), text(entry.getValue())));
        return map;
    }

    /** The object at the path, created on the way where something else or nothing is there. */
    public static ObjectNode ensure(ObjectNode node, String... path) {
        ObjectNode found = node;
        for (String key : path) {
            found = found.get(key) instanceof ObjectNode child ? child : found.putObject(key);
        }
        return found;
    }

    /** Merges as Helm merges values files: maps deeply, and anything else, null included, by replacing. */
    public static ObjectNode merge(ObjectNode base, JsonNode override) {
        ObjectNode merged = object().setAll(base);
        for (Map.Entry<String, JsonNode> entry : override.properties()) {
            JsonNode value = entry.getValue();
            merged.set(
                    entry.getKey(),
                    value.isObject() && base.get(entry.getKey()) instanceof ObjectNode old ? merge(old, value) : value);
        }
        return merged;
    }
}
