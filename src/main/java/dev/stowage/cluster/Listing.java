package dev.stowage.cluster;

import dev.stowage.manifest.Json;
import dev.stowage.programs.Parallel;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import tools.jackson.databind.node.ObjectNode;

/** Lists one kind in several namespaces, in as few requests as the user's rights allow. */
public record Listing(Cluster cluster, Resource resource, UnaryOperator<Request> options) {

    /** Objects in these namespaces and no others. */
    public List<ObjectNode> in(Set<String> namespaces) {
        if (!resource.namespaced()) {
            return list("");
        }
        if (namespaces.size() <= 1) {
            return each(namespaces);
        }
        return everywhereOr(namespaces).stream()
                .filter(item -> namespaces.contains(Json.text(item, "metadata", "namespace")))
                .toList();
    }

    /** Objects in all namespaces or, for a user who may not see so far, in these. */
    public List<ObjectNode> everywhereOr(Collection<String> namespaces) {
        try {
            return list("");
        } catch (ApiException e) {
            if (!e.isForbidden()) {
                throw e;
            }
            return each(namespaces);
        }
    }

    private List<ObjectNode> each(Collection<String> namespaces) {
        return Parallel.map(namespaces, Cluster.WIDTH, this::list).stream()
                .flatMap(List::stream)
                .toList();
    }

    private List<ObjectNode> list(String namespace) {
        return cluster.list(options.apply(Request.get(resource.collection(namespace))));
    }
}
