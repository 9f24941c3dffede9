package dev.stowage.read.kluctl.jinja;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The arguments of one call of a function, filter, test, method or macro. */
record Call(Scope scope, List<Object> positional, Map<String, Object> named) {
    Object get(int index, String name, Object fallback) {
        return index < positional.size() ? positional.get(index) : named.getOrDefault(name, fallback);
    }

    Object get(int index, String name) {
        if (index >= positional.size() && !named.containsKey(name)) {
            throw new Fault("the argument '" + name + "' is missing");
        }
        return get(index, name, Python.NONE);
    }

    /** Empty if absent or None. */
    Optional<Object> optional(int index, String name) {
        return Optional.of(get(index, name, Python.NONE)).filter(value -> !value.equals(Python.NONE));
    }

    String text(int index, String name) {
        return Python.str(get(index, name));
    }

    String text(int index, String name, String fallback) {
        return optional(index, name).map(Python::str).orElse(fallback);
    }

    int number(int index, String name, int fallback) {
        return optional(index, name).map(Python::integer).orElse(fallback);
    }

    boolean flag(int index, String name) {
        return Python.isTrue(get(index, name, false));
    }

    /** The arguments that remain for a filter or test that this call names. */
    Call after(int count) {
        return new Call(scope, positional.subList(Math.min(count, positional.size()), positional.size()), named);
    }

    /** Refuses the options that would change the result, but are not implemented. */
    Call accepting(String... names) {
        for (String name : named.keySet()) {
            if (!List.of(names).contains(name)) {
                throw Fault.unknown("argument", name, List.of(names));
            }
        }
        return this;
    }
}
