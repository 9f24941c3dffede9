package dev.stowage.read.kluctl.jinja;

import dev.stowage.manifest.Limits;
import dev.stowage.manifest.Suggestions;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Python's values, as String, Long, Double, Boolean, List, Map and the types here, and their basic behaviour. */
final class Python {
    enum None {
        NONE
    }

    static final None NONE = None.NONE;

    /** A name without a value. It can be tested, given a default or passed on; any other use is a fault. */
    record Undefined(String name, List<String> known) {
        /** The result of {@code a if b} when b is false, which alone may be printed. */
        static final Undefined OMITTED = new Undefined("", List.of());
    }

    static final class Tuple extends ArrayList<Object> {
        Tuple(List<Object> items) {
            super(items);
        }
    }

    /** An object that has attributes only: a {@code namespace()}, an imported template or {@code loop}. */
    record Namespace(Map<String, Object> members) {}

    interface Callable {
        Object call(Call call);
    }

    private Python() {}

    /** Kluctl hands variables to Python with their keys sorted, which shows in every loop over a dict. */
    static Object from(JsonNode node, boolean sorted) {
        if (node.isObject()) {
            Map<Object, Object> dict = new LinkedHashMap<>();
            (sorted ? new TreeSet<>(node.propertyNames()) : node.propertyNames())
                    .forEach(key -> dict.put(key, from(node.path(key), sorted)));
            return dict;
        }
        if (node.isArray()) {
            return list(node.valueStream().map(item -> from(item, sorted)));
        }
        if (node.isNumber()) {
            return node.isIntegralNumber() && node.canConvertToLong()
                    ? (Object) node.longValue()
                    : (Object) node.doubleValue();
        }
        return node.isBoolean() ? (Object) node.booleanValue() : node.isString() ? node.asString() : NONE;
    }

    static Object defined(Object value) {
        if (value instanceof Undefined undefined) {
            throw new Fault(
                    "'" + undefined.name() + "' is undefined",
                    Suggestions.didYouMean(undefined.name(), undefined.known())
                            + "Define it in args or vars, or add | default(...).");
        }
        return value;
    }

    static boolean isTrue(Object value) {
        return !Undefined.OMITTED.equals(value)
                && switch (defined(value)) {
                    case Boolean flag -> flag;
                    case Number number -> number.doubleValue() != 0;
                    case String text -> !text.isEmpty();
                    case List<?> list -> !list.isEmpty();
                    case Map<?, ?> dict -> !dict.isEmpty();
                    default -> !(value instanceof None);
                };
    }

    static String str(Object value) {
        return value instanceof String text ? text : Undefined.OMITTED.equals(value) ? "" : repr(value);
    }

    static String repr(Object value) {
        String text = switch (defined(value)) {
            case String string -> quote(string);
            case Boolean flag -> flag ? "True" : "False";
            case None _ -> "None";
            case Double number -> decimal(number);
            case Tuple tuple ->
                tuple.stream().map(Python::repr).collect(Collectors.joining(", ", "(", tuple.size() == 1 ? ",)" : ")"));
            case List<?> list -> list.stream().map(Python::repr).collect(Collectors.joining(", ", "[", "]"));
            case Map<?, ?> dict ->
                dict.entrySet().stream()
                        .map(entry -> repr(entry.getKey()) + ": " + repr(entry.getValue()))
                        .collect(Collectors.joining(", ", "{", "}"));
            case Callable _, Namespace _ ->
                throw new Fault(
                        "a " + type(value) + " cannot be printed",
                        "For a key named like a method, such as items or values, write ['items'].");
            default -> value.toString();
        };
        requireSize(text.length());
        return text;
    }

    static String type(Object value) {
        return switch (defined(value)) {
            case String _ -> "string";
            case Boolean _ -> "boolean";
            case Number _ -> "number";
            case List<?> _ -> "list";
            case Map<?, ?> _ -> "dict";
            case Callable _ -> "function";
            case None _ -> "None";
            default -> value.getClass().getSimpleName().toLowerCase(Locale.ROOT);
        };
    }

    /** What a loop over the value visits, as a new list. */
    static List<Object> items(Object value) {
        return switch (defined(value)) {
            case List<?> list -> new ArrayList<>(list);
            case Map<?, ?> dict -> new ArrayList<>(dict.keySet());
            case String text -> list(text.codePoints().mapToObj(Character::toString));
            default -> throw expected("a list, dict or string", value);
        };
    }

    static List<Object> list(Stream<?> items) {
        return items.collect(Collectors.toCollection(ArrayList::new));
    }

    static List<Object> pairs(Object dict) {
        return list(dict(dict).entrySet().stream().map(entry -> new Tuple(List.of(entry.getKey(), entry.getValue()))));
    }

    @SuppressWarnings("unchecked") // Every map among the values is made as a Map<Object, Object>.
    static Map<Object, Object> dict(Object value) {
        if (value instanceof Map<?, ?> dict) {
            return (Map<Object, Object>) dict;
        }
        throw expected("a dict", value);
    }

    static Callable callable(Object value) {
        if (value instanceof Callable callable) {
            return callable;
        }
        throw expected("a function", value);
    }

    static boolean isNumber(Object value) {
        return value instanceof Number || value instanceof Boolean;
    }

    static Number number(Object value) {
        return switch (value) {
            case Number number -> number;
            case Boolean flag -> flag ? 1L : 0L;
            default -> throw expected("a number", value);
        };
    }

    static int integer(Object value) {
        return Math.clamp(number(value).longValue(), -Limits.FILE_BYTES, Limits.FILE_BYTES);
    }

    static Fault expected(String wanted, Object found) {
        return new Fault("expected " + wanted + ", found " + (found instanceof None ? "" : "a ") + type(found));
    }

    static void requireSize(long size) {
        if (size >= Limits.DOCUMENT_CHARS) {
            throw new Fault(
                    "the result is larger than " + (Limits.DOCUMENT_CHARS >> 20) + " MiB", "Split the template.");
        }
    }

    private static String quote(String text) {
        String mark = text.contains("'") && !text.contains("\"") ? "\"" : "'";
        return mark
                + text.replace("\\", "\\\\")
                        .replace(mark, "\\" + mark)
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                        .replace("\t", "\\t")
                + mark;
    }

    private static String decimal(double number) {
        if (!Double.isFinite(number)) {
            return Double.isNaN(number) ? "nan" : number > 0 ? "inf" : "-inf";
        }
        BigDecimal exact = BigDecimal.valueOf(number).stripTrailingZeros();
        int exponent = exact.precision() - exact.scale() - 1;
        if (exponent < -4 || exponent >= 16) {
            return exact.movePointLeft(exponent).stripTrailingZeros().toPlainString()
                    + String.format(Locale.ROOT, "e%+03d", exponent);
        }
        return exact.toPlainString() + (exact.scale() > 0 ? "" : ".0");
    }
}
