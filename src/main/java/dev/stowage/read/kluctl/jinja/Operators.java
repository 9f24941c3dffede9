package dev.stowage.read.kluctl.jinja;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Python's arithmetic and comparisons. Integers have 64 bits. */
final class Operators {
    /** Loosest first. */
    static final List<Set<String>> LEVELS =
            List.of(Set.of("+", "-"), Set.of("~"), Set.of("*", "/", "//", "%"), Set.of("**"));

    private Operators() {}

    static Object apply(Object left, String operator, Object right) {
        if (operator.equals("~") || (operator.equals("+") && left instanceof String && right instanceof String)) {
            String joined = Python.str(left) + Python.str(right);
            Python.requireSize(joined.length());
            return joined;
        }
        if (Python.isNumber(left) && Python.isNumber(right)) {
            try {
                return calculate(Python.number(left), operator, Python.number(right));
            } catch (ArithmeticException _) {
                throw new Fault("the result needs more than 64 bits");
            }
        }
        return switch (left) {
            case String format when operator.equals("%") -> Formatting.percent(format, right);
            case List<?> first
            when operator.equals("+") && right instanceof List<?> second -> {
                Python.requireSize((long) first.size() + second.size());
                yield Python.list(Stream.concat(first.stream(), second.stream()));
            }
            case Long times when operator.equals("*") -> repeat(right, Python.integer(times));
            case Time time
            when operator.equals("+") || operator.equals("-") ->
                time.plus(Python.number(apply(0L, operator, right)).longValue());
            default -> {
                if (operator.equals("*") && right instanceof Long) {
                    yield repeat(left, Python.integer(right));
                }
                throw new Fault(
                        operator + " does not work on a " + Python.type(left) + " and a " + Python.type(right),
                        operator.equals("+") ? "To join them as text, use ~." : "");
            }
        };
    }

    static boolean holds(Object left, String operator, Object right) {
        return switch (operator) {
            case "==" -> equal(left, right);
            case "!=" -> !equal(left, right);
            case "<" -> compare(left, right) < 0;
            case "<=" -> compare(left, right) <= 0;
            case ">" -> compare(left, right) > 0;
            case ">=" -> compare(left, right) >= 0;
            default -> contains(right, left) == operator.equals("in");
        };
    }

    static boolean equal(Object left, Object right) {
        return (Python.isNumber(left) && Python.isNumber(right))
                ? compare(left, right) == 0
                : Python.defined(left).equals(Python.defined(right));
    }

    static int compare(Object left, Object right) {
        return switch (left) {
            case Long one when right instanceof Long other -> one.compareTo(other);
            case String one when right instanceof String other -> one.compareTo(other);
            case Time one when right instanceof Time other -> one.instant().compareTo(other.instant());
            case List<?> one
            when right instanceof List<?> other ->
                Arrays.compare(one.toArray(), other.toArray(), (a, b) -> equal(a, b) ? 0 : compare(a, b));
            default -> {
                if (!Python.isNumber(left) || !Python.isNumber(right)) {
                    throw new Fault("a " + Python.type(left) + " cannot be compared with a " + Python.type(right));
                }
                yield (int) Math.signum(
                        Python.number(left).doubleValue() - Python.number(right).doubleValue());
            }
        };
    }

    private static boolean contains(Object whole, Object part) {
        return switch (whole) {
            case String text when part instanceof String piece -> text.contains(piece);
            case String _ -> throw Python.expected("a string before 'in'", part);
            case Map<?, ?> dict -> dict.containsKey(Python.defined(part));
            default -> Python.items(whole).stream().anyMatch(item -> equal(item, part));
        };
    }

    private static Object repeat(Object value, int times) {
        List<Object> items = Python.items(value);
        int count = Math.max(0, times);
        Python.requireSize((long) items.size() * count);
        return value instanceof String text
                ? text.repeat(count)
                : Python.list(Collections.nCopies(count, items).stream().flatMap(List::stream));
    }

    private static Object calculate(Number left, String operator, Number right) {
        double x = left.doubleValue();
        double y = right.doubleValue();
        if (y == 0 && Set.of("/", "//", "%").contains(operator)) {
            throw new Fault("division by zero");
        }
        if (left instanceof Long a
                && right instanceof Long b
                && !operator.equals("/")
                && !(operator.equals("**") && b < 0)) {
            return switch (operator) {
                case "+" -> Math.addExact(a, b);
                case "-" -> Math.subtractExact(a, b);
                case "*" -> Math.multiplyExact(a, b);
                case "//" -> Math.floorDiv(a, b);
                case "%" -> Math.floorMod(a, b);
                default -> Math.powExact(a, Math.toIntExact(b));
            };
        }
        return switch (operator) {
            case "+" -> x + y;
            case "-" -> x - y;
            case "*" -> x * y;
            case "/" -> x / y;
            case "//" -> Math.floor(x / y);
            case "%" -> x % y != 0 && (x < 0) != (y < 0) ? x % y + y : x % y;
            default -> Math.pow(x, y);
        };
    }
}
