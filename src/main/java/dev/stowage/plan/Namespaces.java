package dev.stowage.plan;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Json;
import dev.stowage.programs.Parallel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ObjectNode;

/**
 * The namespaces that a run touches, as they are.
 *
 * @param labels of those that exist
 * @param absent those known not to; one that the user may not read is taken to exist
 */
public record Namespaces(Map<String, Map<String, String>> labels, Set<String> absent) {
    private static final int FEW = 2;

    public static Namespaces read(Cluster cluster, Set<String> names) {
        List<ObjectNode> found;
        try {
            found = names.size() > FEW
                    ? cluster.list(
                            Request.get(Resource.NAMESPACES.collection("")).metadataList())
                    : Parallel.map(
                                    names,
                                    FEW,
                                    name -> cluster.find(Request.get(Resource.NAMESPACES.path("", name))
                                            .metadataOnly()))
                            .stream()
                            .flatMap(Optional::stream)
                            .toList();
        } catch (ApiException e) {
            if (e.isForbidden()) {
                return new Namespaces(Map.of(), Set.of());
            }
            throw e;
        }
        Map<String, Map<String, String>> labels = found.stream()
                .collect(Collectors.toMap(
                        ns -> Json.text(ns, "metadata", "name"), ns -> Json.textMap(ns, "metadata", "labels")));
        return new Namespaces(
                labels, names.stream().filter(name -> !labels.containsKey(name)).collect(Collectors.toSet()));
    }

    public boolean isAbsent(String name) {
        return absent.contains(name);
    }
}
