package dev.stowage.read.argocd;

import dev.stowage.manifest.Json;
import dev.stowage.read.Fields;
import java.util.List;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** One of the two template styles of ApplicationSets. Both fill in each string of a tree on its own, keys included. */
sealed interface Templates permits FlatTemplates, GoTemplates {

    record Job(JsonNode template, ObjectNode parameters) {}

    /** Takes many jobs at once, since a batch costs little more than one. */
    List<JsonNode> render(List<Job> jobs, Fields writtenAt);

    /** Whether parameters are trees, as opposed to texts under keys such as {@code path.basename}. */
    default boolean isNested() {
        return this instanceof GoTemplates;
    }

    /** The parameters in the shape that this style reads. */
    default ObjectNode shaped(ObjectNode parameters) {
        return isNested() ? parameters : flat(parameters);
    }

    static ObjectNode flat(JsonNode tree) {
        ObjectNode flat = Json.object();
        tree.forEachEntry((key, value) -> flatten(key, value, flat));
        return flat;
    }

    static JsonNode mapTemplates(JsonNode tree, UnaryOperator<String> fill) {
        UnaryOperator<String> ifTemplate = text -> text.contains("{{") ? fill.apply(text) : text;
        if (tree.isObject()) {
            ObjectNode map = Json.object();
            tree.forEachEntry((key, value) -> map.set(ifTemplate.apply(key), mapTemplates(value, fill)));
            return map;
        }
        if (tree.isArray()) {
            ArrayNode list = Json.array();
            tree.forEach(item -> list.add(mapTemplates(item, fill)));
            return list;
        }
        return tree.isString() ? StringNode.valueOf(ifTemplate.apply(tree.asString())) : tree;
    }

    private static void flatten(String key, JsonNode value, ObjectNode into) {
        if (value.isObject()) {
            value.forEachEntry((inner, item) -> flatten(key + "." + inner, item, into));
        } else if (value.isArray()) {
            for (int i = 0; i < value.size(); i++) {
                flatten(key + "." + i, value.get(i), into);
            }
        } else {
            into.put(key, Json.text(value));
        }
    }
}
