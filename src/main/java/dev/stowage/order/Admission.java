package dev.stowage.order;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.plan.Workloads;
import java.util.Map;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** Tells which requests one admission webhook is asked about. Match conditions are taken to hold. */
record Admission(JsonNode webhook, Function<String, Map<String, String>> namespaceLabels) {
    boolean failsClosed() {
        return !Json.text(webhook, "failurePolicy").equals("Ignore");
    }

    boolean handles(Manifest object, String plural, boolean creates) {
        Map<String, String> labels = Json.textMap(object.body(), "metadata", "labels");
        String namespace = object.kind().equals(Kind.NAMESPACE) ? object.name() : object.namespace();
        return handles(object.kind().group(), plural, creates ? "CREATE" : "UPDATE", namespace, labels);
    }

    boolean handlesPodsOf(Manifest object) {
        return Workloads.isWorkload(object.kind())
                && handles(
                        "",
                        "pods",
                        "CREATE",
                        object.namespace(),
                        Json.textMap(Workloads.template(object.body()), "metadata", "labels"));
    }

    boolean handles(String group, String plural, String operation, String namespace, Map<String, String> labels) {
        return webhook.path("rules")
                        .valueStream()
                        .anyMatch(rule -> lists(rule, "apiGroups", group)
                                && lists(rule, "resources", plural)
                                && lists(rule, "operations", operation))
                && selects(webhook.path("objectSelector"), labels)
                && (namespace.isEmpty()
                        || selects(webhook.path("namespaceSelector"), namespaceLabels.apply(namespace)));
    }

    private static boolean lists(JsonNode rule, String field, String value) {
        return Json.texts(rule, field).stream()
                .anyMatch(listed -> listed.equals(value) || listed.equals("*") || listed.equals("*/*"));
    }

    private static boolean selects(JsonNode selector, Map<String, String> labels) {
        return labels.entrySet()
                        .containsAll(Json.textMap(selector, "matchLabels").entrySet())
                && selector.path("matchExpressions").valueStream().allMatch(expression -> {
                    String value = labels.get(Json.text(expression, "key"));
                    boolean among =
                            value != null && Json.texts(expression, "values").contains(value);
                    return switch (Json.text(expression, "operator")) {
                        case "In" -> among;
                        case "NotIn" -> !among;
                        case "Exists" -> value != null;
                        default -> value == null;
                    };
                });
    }
}
