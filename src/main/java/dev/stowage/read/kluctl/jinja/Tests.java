package dev.stowage.read.kluctl.jinja;

import java.util.List;
import java.util.Map;

/** What may follow {@code is}. */
final class Tests {
    private Tests() {}

    static boolean holds(String name, Object value, Call call) {
        return switch (name) {
            case "defined" -> !(value instanceof Python.Undefined);
            case "undefined" -> value instanceof Python.Undefined;
            case "none" -> value instanceof Python.None;
            case "boolean" -> value instanceof Boolean;
            case "true" -> value instanceof Boolean flag && flag;
            case "false" -> value instanceof Boolean flag && !flag;
            case "integer" -> value instanceof Long;
            case "float" -> value instanceof Double;
            case "number" -> Python.isNumber(value);
            case "string" -> value instanceof String;
            case "mapping" -> value instanceof Map<?, ?>;
            case "iterable" -> holds("sequence", Python.defined(value), call);
            case "sequence" -> value instanceof String || value instanceof List<?> || value instanceof Map<?, ?>;
            case "callable" -> value instanceof Python.Callable;
            case "lower" -> Python.str(value).matches("(?s)[^\\p{Lu}\\p{Ll}]*+\\p{Ll}\\P{Lu}*+");
            case "upper" -> Python.str(value).matches("(?s)[^\\p{Lu}\\p{Ll}]*+\\p{Lu}\\P{Ll}*+");
            case "odd" -> Operators.equal(Operators.apply(value, "%", 2L), 1L);
            case "even" -> Operators.equal(Operators.apply(value, "%", 2L), 0L);
            case "divisibleby" -> Operators.equal(Operators.apply(value, "%", call.get(0, "num")), 0L);
            case "sameas" -> value.equals(call.get(0, "other"));
            default -> Operators.holds(value, operator(name), call.get(0, "other"));
        };
    }

    private static String operator(String name) {
        return switch (name) {
            case "==", "!=", "<", "<=", ">", ">=", "in" -> name;
            case "eq", "equalto" -> "==";
            case "ne" -> "!=";
            case "lt", "lessthan" -> "<";
            case "le" -> "<=";
            case "gt", "greaterthan" -> ">";
            case "ge" -> ">=";
            default -> throw Fault.unknown("test", name, List.of("defined", "undefined", "none", "string", "mapping"));
        };
    }
}
