package dev.stowage.manifest;

import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A view of a CustomResourceDefinition, rendered or live. */
public record Crd(JsonNode body) {

    public String name() {
        return Json.text(body, "metadata", "name");
    }

    /** The kind it defines. */
    public Kind kind() {
        return new Kind(Json.text(body, "spec", "group"), Json.text(body, "spec", "names", "kind"));
    }

    public String plural() {
        return Json.text(body, "spec", "names", "plural");
    }

    public boolean namespaced() {
        return !Json.text(body, "spec", "scope").equals("Cluster");
    }

    public List<JsonNode> versions() {
        return Json.items(body, "spec", "versions");
    }

    public Optional<JsonNode> version(String name) {
        return versions().stream()
                .filter(v -> Json.text(v, "name").equals(name))
                .findFirst();
    }

    public List<String> versionNames() {
        return versions().stream().map(v -> Json.text(v, "name")).toList();
    }

    public List<String> servedVersions() {
        return namesOfVersions("served");
    }

    public String storageVersion() {
        return namesOfVersions("storage").stream().findFirst().orElse("");
    }

    /** Empty for a rendered CRD. */
    public List<String> storedVersions() {
        return Json.texts(body, "status", "storedVersions");
    }

    public boolean convertsByWebhook() {
        return Json.text(body, "spec", "conversion", "strategy").equals("Webhook");
    }

    private List<String> namesOfVersions(String flag) {
        return versions().stream()
                .filter(v -> Json.isTrue(v, flag))
                .map(v -> Json.text(v, "name"))
                .toList();
    }
}
