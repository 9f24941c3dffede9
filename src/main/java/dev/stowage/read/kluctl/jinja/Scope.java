package dev.stowage.read.kluctl.jinja;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The names that one block can see.
 *
 * @param file the template it belongs to
 */
record Scope(Rendering run, Path file, @Nullable Scope parent, Map<String, Object> names) {
    Scope child() {
        return new Scope(run, file, this, new LinkedHashMap<>());
    }

    Scope in(Path other) {
        return new Scope(run, other, parent, names);
    }

    Object get(String name) {
        for (Scope scope = this; scope != null; scope = scope.parent) {
            Object value = scope.names.get(name);
            if (value != null) {
                return value;
            }
        }
        Object global = run.global(name);
        return global != null
                ? global
                : new Python.Undefined(name, List.copyOf(run.jinja().variables().propertyNames()));
    }

    /** Binds one name, or unpacks the value into several. */
    void assign(List<String> targets, Object value) {
        List<Object> values = targets.size() == 1 ? List.of(value) : Python.items(value);
        if (values.size() != targets.size()) {
            throw new Fault("expected " + targets.size() + " values to unpack, found " + values.size());
        }
        for (int i = 0; i < targets.size(); i++) {
            names.put(targets.get(i), values.get(i));
        }
    }

    Optional<Path> find(String name) {
        return run.jinja().find(name, file.resolveSibling(""));
    }

    Path require(String name) {
        return find(name)
                .orElseThrow(
                        () -> new Fault(
                                "the template " + name + " does not exist",
                                "Names are relative to the item's folder or a project above it; with ./ in front, to this file."));
    }
}
