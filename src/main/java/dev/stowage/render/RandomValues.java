package dev.stowage.render;

import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.Pointers;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;

/** Finds the values that a chart draws anew at every render, by comparing two renders of the same inputs. */
final class RandomValues {
    private final Map<ObjectId, Set<String>> pointers = new HashMap<>();

    RandomValues(List<Manifest> one, List<Manifest> other) {
        Map<ObjectId, Manifest> others = byId(other);
        for (Manifest object : one) {
            Manifest twin = others.get(object.id());
            if (twin != null && !twin.body().equals(object.body())) {
                collect(
                        object.body(),
                        twin.body(),
                        JsonPointer.empty(),
                        pointers.computeIfAbsent(object.id(), _ -> new HashSet<>()));
            }
        }
    }

    /** Forgets all but the annotations of pod templates. */
    RandomValues onPods() {
        pointers.values().forEach(all -> all.removeIf(pointer -> !pointer.contains("/template/metadata/annotations/")));
        return this;
    }

    Set<String> in(ObjectId id) {
        return pointers.getOrDefault(id, Set.of());
    }

    /** The objects with each random value replaced by the one drawn earlier. */
    List<Manifest> asIn(List<Manifest> earlier, List<Manifest> objects) {
        Map<ObjectId, Manifest> before = byId(earlier);
        return objects.stream()
                .map(object -> {
                    // Stored objects have been given their namespace; rendered ones may still lack it.
                    Manifest old = before.getOrDefault(object.id(), before.get(anywhere(object.id())));
                    return old == null || in(object.id()).isEmpty()
                            ? object
                            : object.edit(body ->
                                    in(object.id()).forEach(pointer -> Pointers.copy(old.body(), body, pointer)));
                })
                .toList();
    }

    private static Map<ObjectId, Manifest> byId(List<Manifest> objects) {
        Map<ObjectId, Manifest> map = new HashMap<>();
        objects.forEach(object -> map.put(anywhere(object.id()), object));
        objects.forEach(object -> map.put(object.id(), object));
        return map;
    }

    private static ObjectId anywhere(ObjectId id) {
        return new ObjectId(id.kind(), "", id.name());
    }

    private static void collect(JsonNode one, JsonNode other, JsonPointer at, Set<String> into) {
        if (one.isObject() && other.isObject()) {
            one.properties()
                    .forEach(field -> collect(
                            field.getValue(), other.path(field.getKey()), at.appendProperty(field.getKey()), into));
        } else if (one.isArray() && other.isArray() && one.size() == other.size()) {
            for (int i = 0; i < one.size(); i++) {
                collect(one.get(i), other.get(i), at.appendIndex(i), into);
            }
        } else if (!one.equals(other)) {
            into.add(at.toString());
        }
    }
}
