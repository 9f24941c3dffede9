package dev.stowage.render;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Json;
import dev.stowage.programs.Parallel;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Digests what a chart looked up. Identity and resource version are enough, so checking one reads only metadata. */
final class Lookups {
    static final String ABSENT = "absent";

    private Lookups() {}

    static String digest(JsonNode reply) {
        Digest digest = new Digest();
        for (JsonNode object : reply.has("items") ? Json.items(reply, "items") : List.of(reply)) {
            digest.add(Json.text(object, "metadata", "uid")).add(Json.text(object, "metadata", "resourceVersion"));
        }
        return digest.finish();
    }

    static Map<String, String> current(Cluster cluster, Collection<String> paths) {
        return Parallel.map(paths, Cluster.WIDTH, path -> Map.entry(path, current(cluster, path))).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static String current(Cluster cluster, String path) {
        Request request = Request.get(path);
        try {
            return digest(cluster.send(isCollection(path) ? request.metadataList() : request.metadataOnly()));
        } catch (ApiException e) {
            return e.isNotFound() ? ABSENT : "unreadable";
        }
    }

    /** After the group and version, a path alternates between a collection and a name. */
    private static boolean isCollection(String path) {
        long slashes = path.chars().filter(c -> c == '/').count();
        return slashes % 2 == (path.startsWith("/apis/") ? 0 : 1);
    }
}
