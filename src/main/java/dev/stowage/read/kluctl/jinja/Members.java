package dev.stowage.read.kluctl.jinja;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Attributes, items and slices, and the methods of dicts and lists. */
final class Members {
    private Members() {}

    /** {@code a.b} prefers a method. */
    static Object attribute(Object owner, Object key) {
        return method(owner, key).or(() -> element(owner, key)).orElseGet(() -> missing(owner, key));
    }

    /** {@code a['b']} prefers an item. */
    static Object item(Object owner, Object key) {
        return element(owner, key).or(() -> method(owner, key)).orElseGet(() -> missing(owner, key));
    }

    /** Takes a start, an end and perhaps a step, each of which may be None. */
    static Object slice(Object owner, List<Object> bounds) {
        List<Object> items = Python.items(owner);
        int size = items.size();
        int step = bounds.size() < 3 || bounds.get(2).equals(Python.NONE) ? 1 : Python.integer(bounds.get(2));
        if (step == 0) {
            throw new Fault("the step of a slice cannot be zero");
        }
        int lowest = step < 0 ? -1 : 0;
        BiFunction<Object, Boolean, Integer> position = (bound, low) -> {
            if (bound.equals(Python.NONE)) {
                return low ? lowest : size + lowest;
            }
            int index = Python.integer(bound);
            return Math.clamp(index < 0 ? index + size : index, lowest, size + lowest);
        };
        int end = position.apply(bounds.get(1), step < 0);
        Stream<Object> taken = IntStream.iterate(
                        position.apply(bounds.get(0), step > 0), i -> step > 0 ? i < end : i > end, i -> i + step)
                .mapToObj(items::get);
        return owner instanceof String ? taken.map(Python::str).collect(Collectors.joining()) : Python.list(taken);
    }

    static Optional<Object> element(Object owner, Object key) {
        return switch (Python.defined(owner)) {
            case Map<?, ?> dict -> Optional.ofNullable(dict.get(Python.defined(key)));
            case Python.Namespace namespace ->
                Optional.ofNullable(namespace.members().get(Python.str(key)));
            case List<?> list
            when key instanceof Long index && index >= -list.size() && index < list.size() ->
                Optional.of(list.get(Math.floorMod(index, list.size())));
            case String text when key instanceof Long -> element(Python.items(text), key);
            default -> Optional.empty();
        };
    }

    private static Object missing(Object owner, Object key) {
        return new Python.Undefined(
                Python.str(key),
                owner instanceof Map<?, ?> dict
                        ? dict.keySet().stream().map(Python::str).toList()
                        : List.of());
    }

    @SuppressWarnings("unchecked") // Every list among the values is made as a List<Object>.
    private static Optional<Object> method(Object owner, Object key) {
        String name = key instanceof String text ? text : "";
        return Optional.ofNullable(
                switch (owner) {
                    case String text -> Strings.method(text, name);
                    case Map<?, ?> _ -> ofDict(Python.dict(owner), name);
                    case List<?> list -> ofList((List<Object>) list, name);
                    case Time time -> time.method(name);
                    default -> null;
                });
    }

    private static Python.@Nullable Callable ofDict(Map<Object, Object> dict, String name) {
        return switch (name) {
            case "items" -> _ -> Python.pairs(dict);
            case "keys" -> _ -> Python.items(dict);
            case "values" -> _ -> new ArrayList<>(dict.values());
            case "copy" -> _ -> new LinkedHashMap<>(dict);
            case "get" ->
                call -> dict.getOrDefault(Python.defined(call.get(0, "key")), call.get(1, "default", Python.NONE));
            case "setdefault" ->
                call -> dict.computeIfAbsent(call.get(0, "key"), _ -> call.get(1, "default", Python.NONE));
            case "pop" ->
                call -> Objects.requireNonNullElseGet(dict.remove(call.get(0, "key")), () -> call.get(1, "default"));
            case "update" -> change(call -> dict.putAll(Functions.dict(call)));
            default -> null;
        };
    }

    private static Python.@Nullable Callable ofList(List<Object> list, String name) {
        return switch (name) {
            case "append" -> change(call -> list.add(call.get(0, "item")));
            case "extend" ->
                change(call -> {
                    list.addAll(Python.items(call.get(0, "items")));
                    Python.requireSize(list.size());
                });
            case "insert" ->
                change(call -> list.add(
                        Python.items(slice(list, List.of(0L, call.get(0, "index"))))
                                .size(),
                        call.get(1, "item")));
            case "remove" -> change(call -> list.remove(indexOf(list, call)));
            case "index" -> call -> (long) indexOf(list, call);
            case "count" ->
                call -> list.stream()
                        .filter(item -> Operators.equal(item, call.get(0, "item")))
                        .count();
            case "copy" -> _ -> new ArrayList<>(list);
            case "pop" ->
                call -> {
                    long index = call.number(0, "index", -1);
                    Object item = Python.defined(item(list, index));
                    list.remove(Math.floorMod(index, list.size()));
                    return item;
                };
            default -> null;
        };
    }

    private static int indexOf(List<Object> list, Call call) {
        return IntStream.range(0, list.size())
                .filter(i -> Operators.equal(list.get(i), call.get(0, "item")))
                .findFirst()
                .orElseThrow(() -> new Fault("the value is not in the list"));
    }

    private static Python.Callable change(Consumer<Call> action) {
        return call -> {
            action.accept(call);
            return Python.NONE;
        };
    }
}
