package dev.stowage.read.kluctl.jinja;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.IllegalFormatException;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Python's two ways to format a string: {@code %} and {@code str.format}. */
final class Formatting {
    private static final Pattern PERCENT = Pattern.compile("%(?:\\((\\w+)\\))?([-+0 ]*)(\\d{0,4})(\\.\\d{1,3})?(.?)");
    private static final Pattern BRACES = Pattern.compile("\\{\\{|}}|\\{([^{}:]*)(?::([^{}]*))?}");
    private static final Pattern SPECIFICATION = Pattern.compile("([<>]?)(\\+?0?)(\\d{0,4})(\\.\\d{1,3})?([sdfxXo]?)");

    private Formatting() {}

    static String percent(String format, Object given) {
        Iterator<Object> values = (given instanceof Python.Tuple tuple ? tuple : List.of(given)).iterator();
        String result = PERCENT.matcher(format).replaceAll(field -> {
            if (field.group(5).equals("%")) {
                return "%";
            }
            if (field.group(1) == null && !values.hasNext()) {
                throw new Fault("the format has more fields than values");
            }
            Object value = field.group(1) == null ? values.next() : Members.item(given, field.group(1));
            return Matcher.quoteReplacement(
                    convert(value, field.group(2) + field.group(3), field.group(4), field.group(5)));
        });
        if (values.hasNext() && !(given instanceof Map<?, ?>)) {
            throw new Fault("the format has fewer fields than values");
        }
        return result;
    }

    static String braces(String format, Call call) {
        Iterator<Integer> positions =
                Stream.iterate(0, position -> position + 1).iterator();
        return BRACES.matcher(format).replaceAll(field -> {
            String name = field.group(1);
            if (name == null) {
                return field.group().substring(1);
            }
            Object value = call.get(
                    name.isEmpty()
                            ? positions.next()
                            : name.matches("\\d{1,4}") ? Integer.parseInt(name) : Integer.MAX_VALUE,
                    name);
            Matcher parts = SPECIFICATION.matcher(Objects.toString(field.group(2), ""));
            if (!parts.matches()) {
                throw Fault.unknown("format", field.group(), List.of());
            }
            boolean left = parts.group(1).equals("<") || (parts.group(1).isEmpty() && value instanceof String);
            String layout = (left && !parts.group(3).isEmpty() ? "-" : "") + parts.group(2) + parts.group(3);
            String type = !parts.group(5).isEmpty() ? parts.group(5) : value instanceof Long ? "d" : "s";
            return Matcher.quoteReplacement(convert(value, layout, parts.group(4), type));
        });
    }

    private static String convert(Object value, String layout, @Nullable String precision, String type) {
        Object argument = switch (type) {
            case "s" -> Python.str(value);
            case "r" -> Python.repr(value);
            case "d", "i", "x", "X", "o" ->
                BigInteger.valueOf(Python.number(value).longValue());
            // Python rounds the exact binary value, half to even.
            case "f" ->
                round(
                        Python.number(value).doubleValue(),
                        precision == null ? 6 : Integer.parseInt(precision.substring(1)));
            default -> throw Fault.unknown("format", "%" + type, List.of());
        };
        try {
            return String.format(
                    Locale.ROOT,
                    "%" + layout + Objects.toString(precision, "")
                            + type.replace('r', 's').replace('i', 'd'),
                    argument);
        } catch (IllegalFormatException _) {
            throw Fault.unknown("format", "%" + layout + type, List.of());
        }
    }

    static BigDecimal round(double number, int places) {
        if (!Double.isFinite(number)) {
            throw new Fault(Python.repr(number) + " cannot be rounded");
        }
        return new BigDecimal(number).setScale(Math.clamp(places, -400, 400), RoundingMode.HALF_EVEN);
    }
}
