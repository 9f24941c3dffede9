package dev.stowage.read.kluctl.jinja;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Digest;
import java.math.BigDecimal;
import java.net.URLEncoder;
import java.text.Normalizer;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Jinja2's filters for single values, and Kluctl's. */
final class Filters {
    private Filters() {}

    static Object apply(String name, Object value, Call call) {
        return switch (name) {
            case "default", "d" ->
                value instanceof Python.Undefined || (call.flag(1, "boolean") && !Python.isTrue(value))
                        ? call.get(0, "default_value", "")
                        : value;
            case "string", "safe" -> Python.str(value);
            case "lower", "upper", "capitalize", "replace" -> method(value, name, call);
            case "trim" -> method(value, "strip", call);
            case "title" -> Strings.capitalizeEach("[^-\\s({\\[<]+", Python.str(value));
            case "indent" -> indent(Python.str(value), call);
            case "truncate" -> truncate(Python.str(value), call);
            case "format" ->
                Formatting.percent(
                        Python.str(value), call.named().isEmpty() ? new Python.Tuple(call.positional()) : call.named());
            case "wordcount" ->
                Pattern.compile("(?U)\\w+").matcher(Python.str(value)).results().count();
            case "escape", "e" ->
                Python.str(value)
                        .replace("&", "&amp;")
                        .replace("<", "&lt;")
                        .replace(">", "&gt;")
                        .replace("\"", "&#34;")
                        .replace("'", "&#39;");
            case "urlencode" -> urlEncode(value);
            case "attr" -> Members.attribute(value, call.text(0, "name"));
            case "int" -> toInteger(value, call);
            case "float" -> toFloat(value).orElseGet(() -> call.get(0, "default", 0.0));
            case "abs" -> Operators.apply(0L, Operators.compare(value, 0L) < 0 ? "-" : "+", value);
            case "round" -> round(Python.number(value), call);
            case "tojson" -> Serial.htmlSafeJson(value, call.number(0, "indent", -1));
            case "to_json" -> Serial.json(value);
            case "to_yaml" -> Serial.yaml(value);
            case "from_yaml" -> Serial.fromYaml(text(value));
            case "b64encode" -> Base64.getEncoder().encodeToString(text(value).getBytes(UTF_8));
            case "b64decode" -> decode(text(value));
            case "sha256" ->
                Functions.shortened(Digest.sha256(text(value).getBytes(UTF_8)), call.number(0, "digest_len", 64));
            case "slugify" -> slugify(text(value), call.accepting("separator", "max_length", "lowercase"));
            case "render" -> Functions.render(text(value), call.scope());
            default -> Sequences.filter(name, value, call);
        };
    }

    private static String text(Object value) {
        if (value instanceof String text) {
            return text;
        }
        throw Python.expected("a string", value);
    }

    private static Object method(Object value, String name, Call call) {
        return Python.callable(Members.attribute(Python.str(value), name)).call(call);
    }

    private static String indent(String text, Call call) {
        Object width = call.get(0, "width", 4L);
        String indentation = Python.str(width instanceof String ? width : Operators.apply(" ", "*", width));
        StringBuilder out = new StringBuilder(call.flag(1, "first") ? indentation : "");
        List<String> lines = (text + "\n").lines().toList();
        out.append(lines.getFirst());
        for (String line : lines.subList(1, lines.size())) {
            out.append('\n')
                    .append(line.isEmpty() && !call.flag(2, "blank") ? "" : indentation)
                    .append(line);
            Python.requireSize(out.length());
        }
        return out.toString();
    }

    private static String truncate(String text, Call call) {
        int length = call.number(0, "length", 255);
        String end = call.text(2, "end", "...");
        if (text.length() <= length + call.number(3, "leeway", 5)) {
            return text;
        }
        String kept = Functions.shortened(text, length - end.length());
        return (call.flag(1, "killwords") || !kept.contains(" ") ? kept : kept.substring(0, kept.lastIndexOf(' ')))
                + end;
    }

    private static String urlEncode(Object value) {
        UnaryOperator<String> encode =
                text -> URLEncoder.encode(text, UTF_8).replace("*", "%2A").replace("%7E", "~");
        if (value instanceof Map<?, ?> dict) {
            return dict.entrySet().stream()
                    .map(entry ->
                            encode.apply(Python.str(entry.getKey())) + "=" + encode.apply(Python.str(entry.getValue())))
                    .collect(Collectors.joining("&"));
        }
        return encode.apply(Python.str(value)).replace("+", "%20").replace("%2F", "/");
    }

    private static Object toInteger(Object value, Call call) {
        int base = call.number(1, "base", 10);
        try {
            return Long.parseLong(
                    Python.str(value).strip().replaceFirst(base == 16 ? "^0[xX]" : base == 10 ? "^$" : "^0[oObB]", ""),
                    value instanceof String ? base : 10);
        } catch (NumberFormatException _) {
            return toFloat(value)
                    .<Object>map(number -> Python.number(number).longValue())
                    .orElseGet(() -> call.get(0, "default", 0L));
        }
    }

    private static Optional<Object> toFloat(Object value) {
        if (value instanceof String text && text.strip().matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?")) {
            return Optional.of(Double.parseDouble(text));
        }
        return Python.isNumber(Python.defined(value))
                ? Optional.of(Python.number(value).doubleValue())
                : Optional.empty();
    }

    private static Object round(Number number, Call call) {
        int places = call.number(0, "precision", 0);
        double scale = Math.pow(10, places);
        return switch (call.text(1, "method", "common")) {
            case "ceil" -> Math.ceil(number.doubleValue() * scale) / scale;
            case "floor" -> Math.floor(number.doubleValue() * scale) / scale;
            default -> {
                BigDecimal rounded = Formatting.round(number.doubleValue(), places);
                yield number instanceof Long ? (Object) rounded.longValue() : (Object) rounded.doubleValue();
            }
        };
    }

    private static String decode(String encoded) {
        try {
            return new String(Base64.getMimeDecoder().decode(encoded), UTF_8);
        } catch (IllegalArgumentException _) {
            throw new Fault("the value is not base64");
        }
    }

    private static String slugify(String text, Call call) {
        String plain = Normalizer.normalize(text, Normalizer.Form.NFKD)
                .replaceAll("\\p{M}|(?<=\\d),(?=\\d)", "")
                .replace("ß", "ss");
        if (plain.codePoints().anyMatch(c -> c > 127 && Character.isLetter(c))) {
            throw new Fault("slugify supports only the letters a to z, with or without accents");
        }
        String cased =
                Python.isTrue(call.named().getOrDefault("lowercase", true)) ? plain.toLowerCase(Locale.ROOT) : plain;
        String slug = cased.replaceAll("[^a-zA-Z0-9]+", "-").replaceAll("^-|-$", "");
        int longest = Python.integer(call.named().getOrDefault("max_length", 0L));
        return (longest > 0 ? Functions.shortened(slug, longest).replaceFirst("-$", "") : slug)
                .replace("-", Python.str(call.named().getOrDefault("separator", "-")));
    }
}
