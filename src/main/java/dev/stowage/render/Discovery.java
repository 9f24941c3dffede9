package dev.stowage.render;

import dev.stowage.cluster.Apis;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Answers a client's discovery requests from a set of kinds. */
record Discovery(Apis apis) {
    private static final Pattern PATH = Pattern.compile("/version|/api(/[^/]+)?|/apis(/[^/]+){0,2}|/openapi.*");

    static boolean covers(String path) {
        return PATH.matcher(path).matches();
    }

    static String contentType(String path) {
        return path.equals("/api") || path.equals("/apis")
                ? "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList"
                : "application/json";
    }

    Optional<ObjectNode> answer(String path) {
        return switch (path) {
            case "/version" ->
                Optional.of(Json.object()
                        .put("gitVersion", apis.kubeVersion())
                        .put("major", "1")
                        .put("minor", String.valueOf(apis.minorVersion())));
            case "/api" -> Optional.of(groups(true));
            case "/apis" -> Optional.of(groups(false));
            default -> resourcesOf(path.replaceFirst("^/apis?/", ""));
        };
    }

    private ObjectNode groups(boolean core) {
        ObjectNode list =
                Json.object().put("apiVersion", "apidiscovery.k8s.io/v2").put("kind", "APIGroupDiscoveryList");
        ArrayNode items = list.putArray("items");
        Map<String, ArrayNode> versionsByGroup = new HashMap<>();
        Map<String, ArrayNode> resourcesByVersion = new HashMap<>();
        for (Resource resource : apis.resources()) {
            String group = resource.kind().group();
            if (group.isEmpty() != core) {
                continue;
            }
            ArrayNode versions = versionsByGroup.computeIfAbsent(
                    group,
                    _ -> items.addObject()
                            .set("metadata", Json.object().put("name", group))
                            .putArray("versions"));
            resourcesByVersion
                    .computeIfAbsent(
                            resource.apiVersion(),
                            _ -> versions.addObject()
                                    .put("version", resource.version())
                                    .putArray("resources"))
                    .addObject()
                    .put("resource", resource.plural())
                    .put("scope", resource.namespaced() ? "Namespaced" : "Cluster")
                    .putObject("responseKind")
                    .put("group", group)
                    .put("version", resource.version())
                    .put("kind", resource.kind().name());
        }
        return list;
    }

    private Optional<ObjectNode> resourcesOf(String apiVersion) {
        ObjectNode list = Json.object()
                .put("apiVersion", "v1")
                .put("kind", "APIResourceList")
                .put("groupVersion", apiVersion);
        ArrayNode resources = list.putArray("resources");
        apis.resources().stream()
                .filter(resource -> resource.apiVersion().equals(apiVersion))
                .forEach(resource -> resources
                        .addObject()
                        .put("name", resource.plural())
                        .put("namespaced", resource.namespaced())
                        .put("kind", resource.kind().name()));
        return resources.isEmpty() ? Optional.empty() : Optional.of(list);
    }
}
