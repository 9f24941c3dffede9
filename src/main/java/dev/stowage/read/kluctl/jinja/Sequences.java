package dev.stowage.read.kluctl.jinja;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Jinja2's filters for lists and dicts. */
final class Sequences {
    private Sequences() {}

    static Object filter(String name, Object value, Call call) {
        Supplier<Stream<Object>> items = () -> Python.items(value).stream();
        return switch (name) {
            case "list" -> Python.items(value);
            case "length", "count" -> (long) (value instanceof List<?> list ? list : Python.items(value)).size();
            case "first" -> Members.item(Python.items(value), 0L);
            case "last" -> Members.item(Python.items(value), -1L);
            case "items" -> value instanceof Python.Undefined ? new ArrayList<>() : Python.pairs(value);
            case "reverse" -> Members.slice(value, List.of(Python.NONE, Python.NONE, -1L));
            case "join" ->
                Strings.join(
                        call.text(0, "d", ""),
                        items.get().map(attribute(call, 1)).toList());
            case "sum" ->
                items.get()
                        .map(attribute(call, 0))
                        .reduce(call.get(1, "start", 0L), (a, b) -> Operators.apply(a, "+", b));
            case "sort" -> sorted(items.get(), key(call, 1, attribute(call, 2)), call.flag(0, "reverse"));
            case "dictsort" ->
                sorted(
                        Python.pairs(value).stream(),
                        key(
                                call,
                                0,
                                pair -> Members.item(
                                        pair, call.text(1, "by", "key").equals("key") ? 0L : 1L)),
                        call.flag(2, "reverse"));
            case "min", "max" ->
                Members.item(sorted(items.get(), key(call, 0, attribute(call, 1)), name.equals("max")), 0L);
            case "unique" ->
                Python.list(group(items.get(), key(call, 0, attribute(call, 1))).map(List::getFirst));
            case "groupby" -> groupBy(items.get(), call);
            case "batch" -> batch(Python.items(value), call);
            case "map" ->
                Python.list(anyOf(value)
                        .map(
                                call.positional().isEmpty()
                                        ? item -> orDefault(
                                                follow(item, call.text(0, "attribute")), call.optional(1, "default"))
                                        : item -> Filters.apply(call.text(0, "filter"), item, call.after(1))));
            case "select", "reject" ->
                Python.list(anyOf(value).filter(item -> passes(item, call) == name.equals("select")));
            case "selectattr", "rejectattr" ->
                Python.list(anyOf(value)
                        .filter(item -> passes(follow(item, call.text(0, "attribute")), call.after(1))
                                == name.equals("selectattr")));
            default ->
                throw Fault.unknown(
                        "filter",
                        name,
                        List.of(
                                "default",
                                "indent",
                                "to_yaml",
                                "to_json",
                                "from_yaml",
                                "b64encode",
                                "b64decode",
                                "sha256"));
        };
    }

    private static Stream<Object> anyOf(Object value) {
        return Python.isTrue(value) ? Python.items(value).stream() : Stream.empty();
    }

    private static boolean passes(Object value, Call test) {
        return test.positional().isEmpty()
                ? Python.isTrue(value)
                : Tests.holds(test.text(0, "test"), value, test.after(1));
    }

    private static Function<Object, Object> attribute(Call call, int index) {
        return item -> call.optional(index, "attribute")
                .map(path -> follow(item, Python.str(path)))
                .orElse(item);
    }

    /** Takes a dotted path, or several with commas between them. */
    private static Object follow(Object item, String path) {
        if (path.contains(",")) {
            return Python.list(Stream.of(path.split(",")).map(part -> follow(item, part)));
        }
        Object value = item;
        for (String step : path.split("\\.", -1)) {
            value = value instanceof Python.Undefined
                    ? value
                    : Members.item(value, step.matches("\\d{1,9}") ? (Object) Long.parseLong(step) : step);
        }
        return value;
    }

    private static Object orDefault(Object value, Optional<Object> fallback) {
        return value instanceof Python.Undefined ? fallback.orElse(value) : value;
    }

    private static Function<Object, Object> key(Call call, int caseSensitive, Function<Object, Object> part) {
        return call.flag(caseSensitive, "case_sensitive") ? part : part.andThen(Sequences::folded);
    }

    private static Object folded(Object key) {
        return switch (Python.defined(key)) {
            case String text -> text.toLowerCase(Locale.ROOT);
            case List<?> parts
            when !(key instanceof Python.Tuple) -> Python.list(parts.stream().map(Sequences::folded));
            default -> key;
        };
    }

    private static List<Object> sorted(Stream<Object> items, Function<Object, Object> key, boolean reverse) {
        Comparator<Object> order = Comparator.comparing(key, Operators::compare);
        return Python.list(items.sorted(reverse ? order.reversed() : order));
    }

    private static Stream<List<Object>> group(Stream<Object> items, Function<Object, Object> key) {
        return items.collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList())).values().stream();
    }

    private static List<Object> groupBy(Stream<Object> items, Call call) {
        Function<Object, Object> part =
                item -> orDefault(follow(item, call.text(0, "attribute")), call.optional(1, "default"));
        Function<Object, Object> key = key(call, 2, part);
        return Python.list(group(sorted(items, key, false).stream(), key)
                .map(members -> new Python.Tuple(List.of(part.apply(members.getFirst()), members))));
    }

    private static List<Object> batch(List<Object> items, Call call) {
        int size = Math.max(1, Python.integer(call.get(0, "linecount")));
        List<Object> batches = new ArrayList<>();
        for (int at = 0; at < items.size(); at += size) {
            List<Object> batch = new ArrayList<>(items.subList(at, Math.min(items.size(), at + size)));
            call.optional(1, "fill_with")
                    .ifPresent(filler -> batch.addAll(Collections.nCopies(size - batch.size(), filler)));
            batches.add(batch);
        }
        return batches;
    }
}
