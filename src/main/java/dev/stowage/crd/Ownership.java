package dev.stowage.crd;

import dev.stowage.manifest.Json;
import dev.stowage.schema.FieldPath;
import dev.stowage.schema.Schema;
import dev.stowage.state.Stamp;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads an object's managedFields, to tell who set a value and what a server-side apply will leave of it. */
final class Ownership {
    /** An apply replaces what these set: our own names, and those of the tools whose fields are taken over. */
    private static final Set<String> REPLACED = Set.of(
            Stamp.MANAGER,
            Stamp.HELM_MANAGER,
            "kubectl-client-side-apply",
            "argocd-controller",
            "kustomize-controller",
            "helm-controller",
            "kluctl");

    private Ownership() {}

    /** The manifest, with the status and whatever other managers keep in the live object. */
    static ObjectNode afterApply(JsonNode live, ObjectNode manifest, Schema schema) {
        List<JsonNode> others = fieldSets(live, entry -> !REPLACED.contains(Json.text(entry, "manager")));
        ObjectNode merged = (ObjectNode) merge(live, manifest, schema, others).deepCopy();
        for (String kept : List.of("metadata", "status")) {
            if (live.has(kept)) {
                merged.set(kept, live.get(kept).deepCopy());
            }
        }
        return merged;
    }

    /** Whether a manifest spelt the value out. Only an apply tells: any other write owns the defaults it causes. */
    static boolean wasApplied(JsonNode object, FieldPath path) {
        List<JsonNode> sets =
                fieldSets(object, entry -> Json.text(entry, "operation").equals("Apply"));
        JsonNode value = object;
        for (FieldPath step : path.steps()) {
            value = step.isItem() ? value.path(step.index()) : value.path(step.key());
            sets = step.isItem() ? ofItem(sets, value) : ofField(sets, step.key());
        }
        return !sets.isEmpty();
    }

    private static List<JsonNode> fieldSets(JsonNode object, Predicate<JsonNode> wanted) {
        return Json.items(object, "metadata", "managedFields").stream()
                .filter(wanted)
                .map(entry -> entry.path("fieldsV1"))
                .toList();
    }

    /** The applied value is missing where the manifest has none. */
    private static JsonNode merge(JsonNode live, JsonNode applied, Schema schema, List<JsonNode> others) {
        boolean given = !applied.isMissingNode();
        boolean whole = !live.isContainer()
                || (schema.isAtomic() && (live.isArray() || schema.json().has("type")));
        if (others.isEmpty()
                || (given && (whole || (!applied.isNull() && live.getNodeType() != applied.getNodeType())))) {
            return applied;
        }
        if (whole) {
            return live;
        }
        return live.isArray() ? mergeItems(live, applied, schema, others) : mergeFields(live, applied, schema, others);
    }

    private static ObjectNode mergeFields(JsonNode live, JsonNode applied, Schema schema, List<JsonNode> others) {
        ObjectNode merged = Json.object();
        applied.forEachEntry(merged::set);
        live.forEachEntry((key, value) -> {
            Schema child = schema.childOrAny(key);
            JsonNode result = merge(value, applied.path(key), child, ofField(others, key));
            if (!result.isMissingNode()) {
                merged.set(key, result);
            }
        });
        return merged;
    }

    private static ArrayNode mergeItems(JsonNode live, JsonNode applied, Schema schema, List<JsonNode> others) {
        List<JsonNode> merged = new ArrayList<>(applied.values());
        Map<JsonNode, Integer> positions = new LinkedHashMap<>();
        for (int i = 0; i < merged.size(); i++) {
            positions.put(schema.identity(merged.get(i)), i);
        }
        Schema items = schema.itemsOrAny();
        for (JsonNode item : live) {
            List<JsonNode> owners = ofItem(others, item);
            Integer position = positions.get(schema.identity(item));
            if (position != null) {
                merged.set(position, merge(item, merged.get(position), items, owners));
            } else if (!owners.isEmpty()) {
                merged.add(item);
            }
        }
        return Json.array().addAll(merged);
    }

    private static List<JsonNode> ofField(List<JsonNode> sets, String key) {
        return sets.stream()
                .map(set -> set.path("f:" + key))
                .filter(JsonNode::isObject)
                .toList();
    }

    private static List<JsonNode> ofItem(List<JsonNode> sets, JsonNode item) {
        return sets.stream()
                .flatMap(JsonNode::propertyStream)
                .filter(member -> names(member.getKey(), item))
                .map(Map.Entry::getValue)
                .toList();
    }

    /** A field set names an item by its keys or, in a set, by its value. */
    private static boolean names(String member, JsonNode item) {
        if (!member.startsWith("k:") && !member.startsWith("v:")) {
            return false;
        }
        JsonNode named = Json.MAPPER.readTree(member.substring(2));
        return member.startsWith("v:")
                ? named.equals(item)
                : named.propertyStream().allMatch(key -> key.getValue().equals(item.get(key.getKey())));
    }
}
