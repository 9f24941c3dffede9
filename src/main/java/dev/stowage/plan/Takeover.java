package dev.stowage.plan;

import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Makes the fields that an earlier deployer set our own, so that those the source has dropped go away. */
public final class Takeover {
    private static final Pattern DEPLOYERS = Pattern.compile(
            "kubectl(-client-side-apply|-create|-replace|-last-applied)?|before-first-apply|helm|stowage"
                    + "|argocd-(application-)?controller|kustomize-controller|helm-controller|kluctl|Terraform|terraform-provider-helm.*");

    private Takeover() {}

    public static boolean isNeeded(JsonNode live, Manifest object, String manager) {
        return !object.has(Hints.Flag.MERGE)
                && Json.items(live, "metadata", "managedFields").stream().anyMatch(entry -> isEarlier(entry, manager));
    }

    /** The managedFields, with their fields handed to {@code manager}. */
    public static ArrayNode handedOver(JsonNode live, String manager) {
        ArrayNode entries = Json.array();
        List<JsonNode> merged = new ArrayList<>();
        for (JsonNode entry : Json.items(live, "metadata", "managedFields")) {
            if (isOurs(entry, manager) || isEarlier(entry, manager)) {
                merged.add(entry);
            } else {
                entries.add(entry);
            }
        }
        // Fields are named per API version, so only entries of one version can be joined.
        JsonNode base = merged.stream()
                .filter(entry -> isOurs(entry, manager))
                .findFirst()
                .orElse(merged.getLast());
        entries.addObject()
                .setAll((ObjectNode) base)
                .put("manager", manager)
                .put("operation", "Apply")
                .set(
                        "fieldsV1",
                        FieldSet.of(
                                        live,
                                        entry -> merged.contains(entry)
                                                && entry.path("apiVersion").equals(base.path("apiVersion")))
                                .fields());
        return entries;
    }

    /** The managedFields, with the manager's fields counting as applied in another version. */
    public static ArrayNode intoVersion(JsonNode live, String manager, String apiVersion) {
        List<JsonNode> entries = Json.items(live.deepCopy(), "metadata", "managedFields");
        entries.stream()
                .filter(entry -> isOurs(entry, manager))
                .forEach(entry -> ((ObjectNode) entry).put("apiVersion", apiVersion));
        return Json.array().addAll(entries);
    }

    /** Takes the result of an apply, and drops what only earlier deployers hold. */
    static ObjectNode withoutLeftovers(ObjectNode applied, String manager) {
        ObjectNode object = applied.deepCopy();
        FieldSet.of(applied, entry -> isEarlier(entry, manager))
                .removeFrom(object, FieldSet.of(applied, entry -> !isEarlier(entry, manager)), true);
        return object;
    }

    private static boolean isEarlier(JsonNode entry, String manager) {
        return !entry.has("subresource")
                && !isOurs(entry, manager)
                && DEPLOYERS.matcher(Json.text(entry, "manager")).matches();
    }

    private static boolean isOurs(JsonNode entry, String manager) {
        return !entry.has("subresource")
                && Json.text(entry, "manager").equals(manager)
                && Json.text(entry, "operation").equals("Apply");
    }
}
