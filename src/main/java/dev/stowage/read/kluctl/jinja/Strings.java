package dev.stowage.read.kluctl.jinja;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The methods of Python's strings. */
final class Strings {
    private Strings() {}

    static Python.@Nullable Callable method(String text, String name) {
        return switch (name) {
            case "lower" -> _ -> text.toLowerCase(Locale.ROOT);
            case "upper" -> _ -> text.toUpperCase(Locale.ROOT);
            case "capitalize" -> _ -> capitalize(text);
            case "title" -> _ -> capitalizeEach("\\p{L}+", text);
            case "strip" -> call -> StringUtils.strip(text, characters(call));
            case "lstrip" -> call -> StringUtils.stripStart(text, characters(call));
            case "rstrip" -> call -> StringUtils.stripEnd(text, characters(call));
            case "startswith" -> call -> affixes(call).anyMatch(text::startsWith);
            case "endswith" -> call -> affixes(call).anyMatch(text::endsWith);
            case "removeprefix" -> call -> text.replaceFirst("^" + Pattern.quote(call.text(0, "prefix")), "");
            case "removesuffix" -> call -> text.replaceFirst(Pattern.quote(call.text(0, "suffix")) + "\\z", "");
            case "replace" -> call -> replace(text, call);
            case "split" ->
                call -> Python.list(split(text, call.text(0, "sep", ""), call.number(1, "maxsplit", -1)).stream());
            case "rsplit" ->
                call -> Python.list(split(
                                StringUtils.reverse(text),
                                StringUtils.reverse(call.text(0, "sep", "")),
                                call.number(1, "maxsplit", -1))
                        .reversed()
                        .stream()
                        .map(StringUtils::reverse));
            case "splitlines" -> _ -> Python.list(text.lines());
            case "partition" ->
                call -> {
                    List<String> parts = split(text, call.text(0, "sep"), 1);
                    return new Python.Tuple(
                            parts.size() < 2
                                    ? List.of(text, "", "")
                                    : List.of(parts.getFirst(), call.text(0, "sep"), parts.getLast()));
                };
            case "join" -> call -> join(text, Python.items(call.get(0, "items")));
            case "format" -> call -> Formatting.braces(text, call);
            case "find" -> call -> (long) text.indexOf(call.text(0, "sub"), call.number(1, "start", 0));
            case "rfind" -> call -> (long) text.lastIndexOf(call.text(0, "sub"));
            case "count" -> call -> (long) StringUtils.countMatches(text, call.text(0, "sub"));
            case "isdigit" -> _ -> StringUtils.isNumeric(text);
            case "isalpha" -> _ -> StringUtils.isAlpha(text);
            case "isalnum" -> _ -> StringUtils.isAlphanumeric(text);
            case "zfill" ->
                call -> {
                    int sign = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
                    return text.substring(0, sign)
                            + StringUtils.leftPad(text.substring(sign), call.number(0, "width", 0) - sign, '0');
                };
            case "ljust" ->
                call -> StringUtils.rightPad(text, call.number(0, "width", 0), call.text(1, "fillchar", " "));
            case "rjust" ->
                call -> StringUtils.leftPad(text, call.number(0, "width", 0), call.text(1, "fillchar", " "));
            default -> null;
        };
    }

    static String capitalizeEach(String word, String text) {
        return Pattern.compile(word)
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(capitalize(found.group())));
    }

    static String join(String separator, List<Object> items) {
        StringJoiner joined = new StringJoiner(separator);
        items.forEach(item -> Python.requireSize(joined.add(Python.str(item)).length()));
        return joined.toString();
    }

    private static String capitalize(String text) {
        return StringUtils.capitalize(text.toLowerCase(Locale.ROOT));
    }

    private static String replace(String text, Call call) {
        String old = call.text(0, "old");
        return old.isEmpty()
                ? join(
                        call.text(1, "new"),
                        Python.list(Stream.of(List.of(""), Python.items(text), List.of(""))
                                .flatMap(List::stream)))
                : join(call.text(1, "new"), Python.list(split(text, old, call.number(2, "count", -1)).stream()));
    }

    /** Without a separator, runs of white space separate, and there are no empty parts. */
    private static List<String> split(String text, String separator, int most) {
        int limit = most < 0 ? -1 : most + 1;
        return separator.isEmpty()
                ? Stream.of(text.stripLeading().split("\\s+", limit))
                        .filter(part -> !part.isEmpty())
                        .toList()
                : List.of(text.split(Pattern.quote(separator), limit));
    }

    private static @Nullable String characters(Call call) {
        return call.optional(0, "chars").map(Python::str).orElse(null);
    }

    private static Stream<String> affixes(Call call) {
        Object given = call.get(0, "affix");
        return (given instanceof Python.Tuple tuple ? tuple : List.of(given))
                .stream().map(Python::str);
    }
}
