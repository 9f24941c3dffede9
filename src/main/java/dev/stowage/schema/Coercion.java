package dev.stowage.schema;

import dev.stowage.manifest.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What the API server does to an object on every read and write: it prunes, then defaults. Both edit in place. */
public final class Coercion {
    private static final Set<String> OBJECT_META = Set.of(
            "name",
            "generateName",
            "namespace",
            "selfLink",
            "uid",
            "resourceVersion",
            "generation",
            "creationTimestamp",
            "deletionTimestamp",
            "deletionGracePeriodSeconds",
            "labels",
            "annotations",
            "ownerReferences",
            "finalizers",
            "managedFields");

    /** A value that the schema has no place for. */
    public record Pruned(FieldPath path, JsonNode value) {}

    private Coercion() {}

    /** A null in a field that takes none is dropped too, but not reported. */
    public static List<Pruned> prune(JsonNode object, Schema schema) {
        List<Pruned> pruned = new ArrayList<>();
        prune(object, schema, FieldPath.ROOT, pruned);
        return pruned;
    }

    private static void prune(JsonNode value, @Nullable Schema schema, FieldPath path, List<Pruned> pruned) {
        if (value instanceof ArrayNode list) {
            Schema items = schema == null ? null : schema.items();
            if (items != null || schema == null || !schema.preserves()) {
                for (int i = 0; i < list.size(); i++) {
                    prune(list.get(i), items, path.item(i), pruned);
                }
            }
        } else if (value instanceof ObjectNode object) {
            object.properties().removeIf(field -> drops(field.getKey(), field.getValue(), schema, path, pruned));
        }
    }

    private static boolean drops(
            String key, JsonNode value, @Nullable Schema parent, FieldPath path, List<Pruned> pruned) {
        if (parent != null && parent.isImplicit(key)) {
            if (key.equals("metadata") && path.parent() != null && value instanceof ObjectNode metadata) {
                metadata.properties()
                        .removeIf(field -> !OBJECT_META.contains(field.getKey())
                                && drops(field.getKey(), field.getValue(), null, path.field(key), pruned));
            }
            return false;
        }
        Schema schema = parent == null ? null : parent.child(key);
        if (schema != null) {
            if (value.isContainer()) {
                prune(value, schema, path.field(key), pruned);
            }
            return isAbsent(value, schema)
                    && schema.json().isObject()
                    && !schema.json().hasNonNull("default");
        }
        boolean unknown = parent == null || !parent.preserves();
        if (unknown) {
            pruned.add(new Pruned(path.field(key), value));
        }
        return unknown;
    }

    public static void applyDefaults(JsonNode value, Schema schema) {
        if (value instanceof ObjectNode object) {
            for (String key : schema.defaulted()) {
                if (!object.has(key)) {
                    object.set(
                            key,
                            Json.at(schema.json(), "properties", key, "default").deepCopy());
                }
            }
            for (var field : object.properties()) {
                Schema child = schema.child(field.getKey());
                if (child != null) {
                    field.setValue(defaulted(field.getValue(), child));
                }
            }
        } else if (value instanceof ArrayNode list) {
            Schema items = schema.itemsOrAny();
            for (int i = 0; i < list.size(); i++) {
                list.set(i, defaulted(list.get(i), items));
            }
        }
    }

    /** Whether defaulting alone would put this value at the path. */
    public static boolean isDefault(JsonNode value, FieldPath path, Schema root) {
        for (FieldPath above = path; above != null; above = above.parent()) {
            Schema schema = root.at(above);
            if (schema != null && schema.json().hasNonNull("default")) {
                JsonNode given = schema.json().get("default").deepCopy();
                applyDefaults(given, schema);
                if (Values.same(below(given, above.depth(), path), value)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static JsonNode below(JsonNode value, int depth, FieldPath path) {
        FieldPath above = path.parent();
        if (above == null || path.depth() == depth) {
            return value;
        }
        JsonNode parent = below(value, depth, above);
        return path.isItem() ? parent.path(path.index()) : parent.path(path.key());
    }

    private static JsonNode defaulted(JsonNode value, Schema schema) {
        JsonNode result = isAbsent(value, schema) && schema.json().hasNonNull("default")
                ? schema.json().get("default").deepCopy()
                : value;
        applyDefaults(result, schema);
        return result;
    }

    private static boolean isAbsent(JsonNode value, Schema schema) {
        return value.isNull() && !schema.is("nullable");
    }
}
