package dev.stowage.schema;

import tools.jackson.databind.JsonNode;

/** Compares JSON values as the API server does, to which 1 and 1.0 are one number. */
final class Values {
    private Values() {}

    static boolean same(JsonNode one, JsonNode other) {
        return one.equals(
                (a, b) -> a.isNumber() && b.isNumber()
                        ? a.decimalValue().compareTo(b.decimalValue())
                        : a.equals(b) ? 0 : 1,
                other);
    }

    static boolean contains(JsonNode list, JsonNode value) {
        return list.valueStream().anyMatch(item -> same(item, value));
    }

    static boolean isWhole(JsonNode value) {
        return value.isIntegralNumber() || (value.isNumber() && value.doubleValue() == Math.rint(value.doubleValue()));
    }

    /** The value's type, in a schema's words. */
    static String type(JsonNode value) {
        return switch (value.getNodeType()) {
            case OBJECT -> "object";
            case ARRAY -> "array";
            case BOOLEAN -> "boolean";
            case NUMBER -> isWhole(value) ? "integer" : "number";
            case NULL -> "null";
            default -> "string";
        };
    }

    /** Whether a schema of the wanted type takes everything of the other. */
    static boolean fits(String type, String wanted) {
        return wanted.isEmpty()
                || wanted.equals(type)
                || (wanted.equals("number") && type.equals("integer"))
                || (wanted.equals("integer or string") && (type.equals("integer") || type.equals("string")));
    }
}
