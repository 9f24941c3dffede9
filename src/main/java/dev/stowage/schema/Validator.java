package dev.stowage.schema;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Validates a pruned and defaulted object as the API server does. It walks the schema itself, because ratcheting, list
 * keys and CEL rules each need the old value beside the new one, which a JSON Schema library does not carry.
 */
public final class Validator {
    private static final int FIRST_RATCHETING_MINOR = 30;

    private final boolean ratchets;
    private final boolean assumeEdit;
    private final List<Violation> violations = new ArrayList<>();
    private final List<Runnable> rules = new ArrayList<>();

    private Validator(int kubeMinor, boolean assumeEdit) {
        ratchets = kubeMinor >= FIRST_RATCHETING_MINOR;
        this.assumeEdit = assumeEdit;
    }

    /** Judges a create, or an update of the old object. */
    public static List<Violation> ofWrite(JsonNode object, @Nullable JsonNode old, Schema schema, int kubeMinor) {
        return new Validator(kubeMinor, false).run(object, old, schema);
    }

    /** Judges the next edit of a stored object: one that changes its spec, but none of the values now in it. */
    public static List<Violation> ofNextEdit(JsonNode object, Schema schema, int kubeMinor) {
        return new Validator(kubeMinor, true).run(object, object, schema);
    }

    private List<Violation> run(JsonNode object, @Nullable JsonNode old, Schema schema) {
        visit(object, old, schema, FieldPath.ROOT, false);
        // Rules take the rest of the schema for granted, so they wait until it holds.
        if (violations.stream().allMatch(Violation::tolerated)) {
            rules.forEach(Runnable::run);
        }
        return violations;
    }

    private void visit(JsonNode value, @Nullable JsonNode old, Schema schema, FieldPath path, boolean inUnchanged) {
        boolean unchanged = inUnchanged
                || (ratchets && old != null && isUnchanged(value, old, path) && isComparable(value, schema));
        String type = Values.type(value);
        if (value.isNull() ? !schema.is("nullable") && !schema.type().isEmpty() : !Values.fits(type, schema.type())) {

            report(path, "must be of type " + schema.type() + ", not " + type, unchanged && isReadable(value, schema));
            return;
        }
        Constraints.check(value, schema, path, (where, problem) -> report(where, problem, unchanged));
        if (value.isObject()) {
            visitFields(value, old, schema, path, unchanged);
        } else if (value.isArray() && schema.items() != null) {
            visitItems(value, old, schema, path, unchanged);
        }
        if (!value.isNull() && schema.json().has(Schema.RULES)) {
            JsonNode before = old == null || old.isNull() ? null : old;
            rules.add(() -> violations.addAll(CelRules.check(value, before, schema, path, unchanged)));
        }
    }

    /** Server-side apply reads the stored object by a coarser form of the schema, and fails on that before ratcheting. */
    private static boolean isReadable(JsonNode value, Schema schema) {
        return value.isNull()
                || schema.is(Schema.INT_OR_STRING)
                || (schema.type().equals("integer") && value.isNumber())
                || (schema.type().equals("string")
                        && !value.isContainer()
                        && !Set.of("", "byte").contains(schema.text("format")));
    }

    private boolean isUnchanged(JsonNode value, JsonNode old, FieldPath path) {
        if (!assumeEdit) {
            return Values.same(value, old);
        }
        int depth = path.depth();
        return depth > 1
                || (depth == 1
                        && (!value.isObject() || Set.of("status", "metadata").contains(path.key())));
    }

    /** The server compares old and new along the schema, and takes an object with an undeclared field for changed. */
    private static boolean isComparable(JsonNode value, Schema schema) {
        if (value.isArray()) {
            return schema.listKeys().isEmpty()
                    || value.valueStream().allMatch(item -> isComparable(item, schema.itemsOrAny()));
        }
        for (var field : value.properties()) {
            Schema child = schema.child(field.getKey());
            if (child == null || !isComparable(field.getValue(), child)) {
                return false;
            }
        }
        return true;
    }

    private void visitFields(
            JsonNode object, @Nullable JsonNode old, Schema schema, FieldPath path, boolean unchanged) {
        if (schema.is(Schema.EMBEDDED)) {
            for (String field : List.of("apiVersion", "kind")) {
                if (!object.path(field).isString()
                        || object.path(field).asString().isEmpty()) {
                    report(path.field(field), "is required in an embedded resource", false);
                }
            }
        }
        for (var field : object.properties()) {
            String key = field.getKey();
            Schema child = schema.child(key);
            if (child != null) {
                visit(field.getValue(), old == null ? null : old.get(key), child, path.field(key), unchanged);
            }
        }
    }

    /** Only the items of a list of type map can be matched with their old selves. */
    private void visitItems(JsonNode list, @Nullable JsonNode old, Schema schema, FieldPath path, boolean unchanged) {
        boolean keyed = schema.listType().equals("map");
        Map<JsonNode, JsonNode> oldItems = new HashMap<>();
        if (keyed && old != null) {
            old.forEach(item -> oldItems.putIfAbsent(schema.identity(item), item));
        }
        Set<JsonNode> seen = new HashSet<>();
        for (int i = 0; i < list.size(); i++) {
            JsonNode item = list.get(i);
            JsonNode before = null;
            if (!schema.isAtomic()) {
                JsonNode identity = schema.identity(item);
                before = oldItems.get(identity);
                if (keyed ? identity.isEmpty() : item.isNull() || item.isContainer()) {
                    report(path.item(i), "has nothing to identify it in a list of type " + schema.listType(), false);
                } else if (!seen.add(identity)) {
                    String what = keyed ? "the " + String.join(" and ", schema.listKeys()) + " of " : "";
                    report(path.item(i), "repeats " + what + "an earlier item", assumeEdit);
                }
            }
            visit(item, before, schema.itemsOrAny(), path.item(i), unchanged);
        }
    }

    private void report(FieldPath path, String problem, boolean tolerated) {
        violations.add(new Violation(path, problem, tolerated));
    }
}
