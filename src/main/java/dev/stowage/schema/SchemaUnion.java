package dev.stowage.schema;

import dev.stowage.manifest.Json;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Builds a structural schema that keeps and accepts whatever either of two does, and is otherwise like the newer. */
public final class SchemaUnion {
    private SchemaUnion() {}

    public static Schema of(Schema old, Schema now) {
        return Schema.root(unite(old, now));
    }

    /** Removes every CEL rule, in place. */
    public static void dropRules(JsonNode schema) {
        if (schema instanceof ObjectNode node) {
            node.remove(Schema.RULES);
            node.path("properties").forEach(SchemaUnion::dropRules);
            dropRules(node.path("items"));
            dropRules(node.path("additionalProperties"));
        }
    }

    private static JsonNode unite(Schema old, Schema now) {
        if (old.json().equals(now.json())) {
            return now.json();
        }
        boolean sameType = old.type().equals(now.type());
        boolean numeric = Set.of("integer", "number").containsAll(List.of(old.type(), now.type()));
        if (!(sameType || numeric)
                || !old.json().isObject()
                || !now.json().isObject()
                || old.isResource() != now.isResource()
                || (old.mapValues() == null) != (now.mapValues() == null)) {
            return freeForm(old, now);
        }
        ObjectNode union = Json.object().setAll((ObjectNode) now.json());
        if (!sameType) {
            union.put("type", "number");
        }
        relax(union, old, now);
        uniteChildren(union, old, now);
        uniteListType(union, old, now);
        return union;
    }

    private static ObjectNode freeForm(Schema old, Schema now) {
        ObjectNode any = Json.object().put(Schema.PRESERVE, true);
        if (old.type().equals("object") && now.type().equals("object")) {
            any.put("type", "object");
        }
        return old.is("nullable") || now.is("nullable") ? any.put("nullable", true) : any;
    }

    private static void relax(ObjectNode union, Schema old, Schema now) {
        KeywordDiff.UPPER_BOUNDS.forEach(
                bound -> loosen(union, bound, old.json().path(bound), 1));
        KeywordDiff.LOWER_BOUNDS.forEach(
                bound -> loosen(union, bound, old.json().path(bound), -1));
        Stream.concat(KeywordDiff.UNRANKED.stream(), KeywordDiff.RESTRICTING_FLAGS.stream())
                .filter(keyword ->
                        !Values.same(old.json().path(keyword), now.json().path(keyword)))
                .forEach(union::remove);
        Stream.of("nullable", Schema.PRESERVE).filter(old::is).forEach(flag -> union.put(flag, true));
        JsonNode allowed = old.json().path("enum");
        setList(
                union,
                "enum",
                allowed.isEmpty() || union.path("enum").isEmpty()
                        ? Stream.empty()
                        : Stream.concat(union.path("enum").valueStream(), allowed.valueStream())
                                .distinct());
        JsonNode required = old.json().path("required");
        setList(
                union,
                "required",
                union.path("required").valueStream().filter(name -> Values.contains(required, name)));
        List<String> rules = Json.items(old.json(), Schema.RULES).stream()
                .map(KeywordDiff::expression)
                .toList();
        setList(
                union,
                Schema.RULES,
                union.path(Schema.RULES).valueStream().filter(rule -> rules.contains(KeywordDiff.expression(rule))));
    }

    private static void loosen(ObjectNode union, String bound, JsonNode old, int looser) {
        JsonNode now = union.path(bound);
        if (!old.isNumber() || !now.isNumber()) {
            union.remove(bound);
        } else if (old.decimalValue().compareTo(now.decimalValue()) * looser > 0) {
            union.set(bound, old);
        }
    }

    private static void setList(ObjectNode union, String keyword, Stream<JsonNode> members) {
        ArrayNode list = Json.array().addAll(members.toList());
        if (list.isEmpty()) {
            union.remove(keyword);
        } else {
            union.set(keyword, list);
        }
    }

    private static void uniteChildren(ObjectNode union, Schema old, Schema now) {
        Set<String> names = new LinkedHashSet<>(now.propertyNames());
        names.addAll(old.propertyNames());
        if (!names.isEmpty()) {
            ObjectNode properties = union.putObject("properties");
            for (String name : names) {
                JsonNode child = uniteField(old, now, name);
                if (child != null) {
                    properties.set(name, child);
                }
            }
        }
        uniteElements(union, "additionalProperties", old.mapValues(), now.mapValues());
        uniteElements(union, "items", old.items(), now.items());
    }

    private static void uniteElements(ObjectNode union, String keyword, @Nullable Schema old, @Nullable Schema now) {
        if (old != null && now != null) {
            union.set(keyword, unite(old, now));
        }
    }

    private static @Nullable JsonNode uniteField(Schema oldParent, Schema parent, String name) {
        Schema old = oldParent.child(name);
        Schema now = parent.child(name);
        if (old != null && now != null) {
            return unite(old, now);
        }
        // The side that does not declare the field may still take anything there.
        if (parent.isImplicit(name) || (old == null ? oldParent : parent).preserves()) {
            return null;
        }
        return (old == null ? parent : oldParent).json().path("properties").get(name);
    }

    /** An apply replaces an atomic list whole, other managers' items included, so that is the last resort. */
    private static void uniteListType(ObjectNode union, Schema old, Schema now) {
        if (!now.type().equals("array") || (old.isAtomic() && now.isAtomic())) {
            return;
        }
        union.remove(List.of(Schema.LIST_TYPE, Schema.LIST_KEYS));
        if (old.isAtomic() || now.isAtomic()) {
            return;
        }
        Stream.of(now, old)
                .filter(list -> identifiesItems(list, union.path("items")))
                .max(Comparator.comparingInt(list -> list.listKeys().size()))
                .ifPresent(list -> Stream.of(Schema.LIST_TYPE, Schema.LIST_KEYS)
                        .filter(list.json()::has)
                        .forEach(keyword -> union.set(keyword, list.json().get(keyword))));
    }

    /** Whether the server would take this list type for these items. */
    private static boolean identifiesItems(Schema list, JsonNode items) {
        return items.has("type") == list.itemsOrAny().json().has("type")
                && (!items.has(Schema.PRESERVE) || items.has("properties"))
                && list.listKeys().stream().allMatch(key -> {
                    JsonNode field = items.path("properties").path(key);
                    return !field.has(Schema.PRESERVE)
                            && (field.has("default")
                                    || Json.texts(items, "required").contains(key));
                });
    }
}
