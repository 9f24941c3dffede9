package dev.stowage.cluster;

import dev.stowage.manifest.Json;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/**
 * One request to the API server.
 *
 * @param path with its query
 * @param patience how long passing failures are retried; null for the cluster's default
 */
public record Request(
        String method,
        String path,
        String accept,
        String contentType,
        @Nullable JsonNode body,
        @Nullable Duration patience) {
    private static final String JSON = "application/json";

    public static Request get(String path) {
        return new Request("GET", path, JSON, JSON, null, null);
    }

    public static Request create(String collection, JsonNode body) {
        return new Request("POST", collection, JSON, JSON, body, null);
    }

    public static Request update(String path, JsonNode body) {
        return new Request("PUT", path, JSON, JSON, body, null);
    }

    /** Server-side apply, taking conflicting fields over and rejecting unknown ones. */
    public static Request apply(String path, JsonNode body, String manager) {
        return new Request("PATCH", path, JSON, "application/apply-patch+yaml", body, null)
                .with("fieldManager", manager)
                .with("force", "true")
                // An apply rejects unknown fields anyway. This spares the server a second parse in search of repeated
                // keys.
                .with("fieldValidation", "Ignore");
    }

    public static Request mergePatch(String path, JsonNode patch) {
        return new Request("PATCH", path, JSON, "application/merge-patch+json", patch, null);
    }

    public static Request jsonPatch(String path, JsonNode operations) {
        return new Request("PATCH", path, JSON, "application/json-patch+json", operations, null);
    }

    /** Replaces an object's managedFields. It meets a conflict if the object has changed since it was read. */
    public static Request managedFields(String path, JsonNode read, JsonNode entries) {
        ArrayNode patch = Json.array();
        patch.addObject()
                .put("op", "add")
                .put("path", "/metadata/managedFields")
                .set("value", entries);
        patch.addObject()
                .put("op", "replace")
                .put("path", "/metadata/resourceVersion")
                .put("value", Json.text(read, "metadata", "resourceVersion"));
        return jsonPatch(path, patch).metadataOnly();
    }

    /** Deletes the object, and its dependents in the background, only if it still has this UID (any, if empty). */
    public static Request delete(String path, String uid) {
        var options = Json.object().put("propagationPolicy", "Background");
        if (!uid.isEmpty()) {
            options.putObject("preconditions").put("uid", uid);
        }
        return delete(path, options);
    }

    public static Request delete(String path, JsonNode options) {
        return new Request("DELETE", path, JSON, JSON, options, null);
    }

    /** Adds a query parameter, unless the value is empty. */
    public Request with(String parameter, String value) {
        String query = (path.contains("?") ? "&" : "?") + parameter + "=" + Resource.encode(value);
        return value.isEmpty() ? this : new Request(method, path + query, accept, contentType, body, patience);
    }

    /** As it stands in the query; empty if absent. */
    String parameter(String name) {
        Matcher value = Pattern.compile("[?&]" + name + "=([^&]*)").matcher(path);
        return value.find() ? value.group(1) : "";
    }

    Request without(String parameter) {
        String rest = path.replaceAll("(?<=[?&])" + parameter + "=[^&]*&?", "").replaceFirst("[?&]$", "");
        return new Request(method, rest, accept, contentType, body, patience);
    }

    public Request dryRun() {
        return with("dryRun", "All");
    }

    public Request accepting(String types) {
        return new Request(method, path, types, contentType, body, patience);
    }

    /** Asks for one object's metadata, or a watch's, in place of whole objects. */
    public Request metadataOnly() {
        return accepting(JSON + ";as=PartialObjectMetadata;g=meta.k8s.io;v=v1," + JSON);
    }

    public Request metadataList() {
        return accepting(JSON + ";as=PartialObjectMetadataList;g=meta.k8s.io;v=v1," + JSON);
    }

    public Request patience(Duration limit) {
        return new Request(method, path, accept, contentType, body, limit);
    }

    boolean writes() {
        return !method.equals("GET") && !path.contains("dryRun=All");
    }
}
