package dev.stowage.crd;

import dev.stowage.manifest.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Makes up structural schemas, changes to them and values for them. It shares no code with what it tests. */
final class RandomSchemas {
    private static final String PRESERVE = "x-kubernetes-preserve-unknown-fields";
    private static final String LIST_TYPE = "x-kubernetes-list-type";
    private static final String LIST_KEYS = "x-kubernetes-list-map-keys";
    private static final String EMBEDDED = "x-kubernetes-embedded-resource";
    private static final List<String> NAMES = List.of("a", "b", "c", "d", "e");
    private static final List<String> WORDS =
            List.of("", "x", "red", "green", "Blue7", "é😀", "10.0.0.1", "2024-02-29", "2024-02-29T10:00:00Z", "1h30m");

    private final Random random;

    RandomSchemas(long seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
    }

    boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    ObjectNode object(int depth) {
        ObjectNode schema = Json.object().put("type", "object");
        ObjectNode properties = schema.putObject("properties");
        NAMES.subList(0, 2 + random.nextInt(2)).forEach(name -> properties.set(name, any(depth - 1)));
        return schema;
    }

    private ObjectNode any(int depth) {
        ObjectNode schema = switch (random.nextInt(depth > 0 ? 15 : 7)) {
            case 0, 1 -> Json.object().put("type", "string");
            case 2, 3 -> Json.object().put("type", "integer");
            case 4 -> Json.object().put("type", pick(List.of("number", "boolean")));
            case 5 -> Json.object().put("x-kubernetes-int-or-string", true);
            case 6 ->
                chance(0.5)
                        ? Json.object().put(PRESERVE, true)
                        : Json.object().put("type", "object").put(PRESERVE, true);
            case 7, 8 -> object(depth);
            case 9 -> object(depth).put(PRESERVE, true);
            case 10 -> Json.object().put("type", "object").set("additionalProperties", any(depth - 1));
            case 11, 12 -> Json.object().put("type", "array").put("maxItems", 8).set("items", any(depth - 1));
            case 13 ->
                keyed(Json.object().put("type", "array").put("maxItems", 8).set("items", object(depth)));
            default -> object(depth).put(EMBEDDED, true);
        };
        if (chance(0.25)) {
            constrain(schema);
        }
        return schema;
    }

    private static ObjectNode keyed(ObjectNode list) {
        ObjectNode items = (ObjectNode) list.get("items");
        Json.ensure(items, "properties").putObject("a").put("type", "string");
        items.putArray("required").add("a");
        items.remove("nullable");
        list.put(LIST_TYPE, "map").putArray(LIST_KEYS).add("a");
        return list;
    }

    private void constrain(ObjectNode schema) {
        String keywords = switch (Json.text(schema, "type")) {
            case "string" ->
                pick(List.of(
                        "maxLength: 3",
                        "minLength: 2",
                        "enum: [red, green, x, usual]",
                        "enum: [red, usual]",
                        "pattern: '^[a-z]*$'",
                        "pattern: '\\d'",
                        "format: date",
                        "format: date-time",
                        "format: ipv4",
                        "format: duration",
                        "format: byte",
                        "default: usual",
                        "nullable: true",
                        rule("self.size() > 1"),
                        rule("self.startsWith(\"r\") || self == \"usual\""),
                        rule("self == oldSelf")));
            case "integer", "number" ->
                pick(List.of(
                        "maximum: 3",
                        "minimum: 2",
                        "maximum: 3, exclusiveMaximum: true",
                        "minimum: 0, exclusiveMinimum: true",
                        "multipleOf: 2",
                        "enum: [1, 2, 42]",
                        "default: 42",
                        "nullable: true",
                        "not: {enum: [3]}",
                        rule("int(self) != 2"),
                        rule("self > oldSelf")));
            case "array" -> pick(List.of("maxItems: 1", "minItems: 2", rule("self.size() != 2"), "nullable: true"));
            case "object" ->
                schema.path("properties").has("a") && schema.path("properties").has("b")
                        ? pick(List.of(
                                "required: [a]",
                                "required: [a, b]",
                                "minProperties: 2",
                                "maxProperties: 2",
                                "oneOf: [{required: [a]}, {required: [b]}]",
                                "anyOf: [{required: [a]}, {required: [b]}]",
                                "x-kubernetes-map-type: atomic",
                                rule("has(self.a) || !has(self.b)"),
                                rule("self.a == self.a")))
                        : pick(List.of("minProperties: 1", "maxProperties: 1", "nullable: true"));
            default -> "description: changed";
        };
        schema.setAll(Widgets.yaml("{" + keywords + "}"));
    }

    private static String rule(String expression) {
        return "x-kubernetes-validations: [{rule: '" + expression + "'}]";
    }

    /** A copy with one to three changes, at any depth. */
    ObjectNode changed(ObjectNode original) {
        ObjectNode copy = original.deepCopy();
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            List<ObjectNode> nodes = new ArrayList<>();
            collect(copy, nodes);
            int chosen = random.nextInt(nodes.size());
            change(nodes.get(chosen), chosen == 0);
        }
        // The test edits one field of spec, which would replace an atomic spec whole.
        copy.remove("x-kubernetes-map-type");
        return copy;
    }

    private static void collect(JsonNode schema, List<ObjectNode> nodes) {
        if (schema instanceof ObjectNode node) {
            nodes.add(node);
            node.path("properties").forEach(child -> collect(child, nodes));
            collect(node.path("items"), nodes);
            collect(node.path("additionalProperties"), nodes);
        }
    }

    private void change(ObjectNode node, boolean top) {
        int kind = random.nextInt(10);
        if (kind < 4 && node.get("properties") instanceof ObjectNode properties) {
            if (kind < 3) {
                properties.remove(pick(NAMES.subList(0, 3)));
            } else {
                properties.set(pick(NAMES), any(1));
            }
        } else if (kind < 5 && node.has("items")) {
            changeListType(node);
        } else if (kind == 5 && !top) {
            node.removeAll().setAll(any(1));
        } else if (kind == 6) {
            node.remove(pick(List.copyOf(node.propertyNames()).stream()
                    .map(keyword -> List.of("type", "items").contains(keyword) || top ? "none" : keyword)
                    .toList()));
        } else if (kind == 7 && node.has(PRESERVE)) {
            node.put("type", "object").remove(PRESERVE);
        } else {
            constrain(node);
        }
    }

    private static void changeListType(ObjectNode list) {
        if (list.has(LIST_TYPE)) {
            list.remove(List.of(LIST_TYPE, LIST_KEYS));
        } else if (list.path("items").has("properties")) {
            keyed(list);
        } else {
            list.put(LIST_TYPE, "set");
        }
    }

    /** Fits the structure, and the constraints only by luck. */
    JsonNode value(JsonNode schema) {
        if (schema.has("nullable") && chance(0.2)) {
            return Json.object().nullNode();
        }
        ArrayNode made = Json.array();
        String type = Json.textOr(
                pick(schema.has(PRESERVE) ? List.of("string", "integer", "object") : List.of("string", "integer")),
                schema,
                "type");
        switch (type) {
            case "string" -> made.add(pick(WORDS));
            case "integer" -> made.add(random.nextInt(6) - 1);
            case "number" -> made.add(pick(List.of(0.5, 2.0, 3.0, 7.25)));
            case "boolean" -> made.add(chance(0.5));
            case "array" -> {
                ArrayNode list = made.addArray();
                random.ints(random.nextInt(4)).forEach(_ -> list.add(value(schema.path("items"))));
            }
            default -> fill(made.addObject(), schema);
        }
        return made.get(0);
    }

    /** A copy with one field emptied, as a template with an unset value leaves it. */
    JsonNode withNull(JsonNode value) {
        JsonNode copy = value.deepCopy();
        String name = pick(NAMES);
        List<JsonNode> holders = copy.findParents(name);
        if (!holders.isEmpty()) {
            ((ObjectNode) pick(holders)).putNull(name);
        }
        return copy;
    }

    private void fill(ObjectNode object, JsonNode schema) {
        for (String name : NAMES) {
            if (schema.path("properties").has(name)) {
                if (chance(0.65) || Json.texts(schema, "required").contains(name)) {
                    object.set(name, value(schema.path("properties").get(name)));
                }
            } else if (schema.has("additionalProperties") && chance(0.3)) {
                object.set(name, value(schema.get("additionalProperties")));
            } else if (schema.has(PRESERVE) && chance(0.25)) {
                object.set(
                        name, value(Json.object().put(PRESERVE, true).put("type", chance(0.2) ? "object" : "string")));
            }
        }
        if (schema.has(EMBEDDED)) {
            object.put("apiVersion", "v1")
                    .put("kind", "Thing")
                    .putObject("metadata")
                    .put("name", "inner");
        }
    }
}
