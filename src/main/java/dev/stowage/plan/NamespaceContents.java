package dev.stowage.plan;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.ObjectId;
import dev.stowage.programs.Parallel;
import dev.stowage.state.Entry;
import dev.stowage.state.Records;
import dev.stowage.unit.UnitId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Spares a Namespace that holds anything besides what the run deletes. */
record NamespaceContents(Scene scene, Set<ObjectId> pruned, Set<UnitId> removedUnits) {
    /** What Kubernetes itself puts in a namespace, or derives from what is there. */
    private static final Pattern AUTOMATIC = Pattern.compile(
            "Event/.*|Endpoints/.*|EndpointSlice/.*|PodMetrics/.*|ServiceAccount/[^/]+/default|ConfigMap/[^/]+/kube-root-ca\\.crt|Lease/[^/]+/stowage\\..*");

    Change review(Change change) {
        if (!(change instanceof Change.Prune prune) || !prune.id().kind().equals(Kind.NAMESPACE)) {
            return change;
        }
        return reasonToKeep(prune.id().name())
                .<Change>map(reason -> new Change.Keep(prune.entry().as(Entry.Role.KEPT), reason))
                .orElse(change);
    }

    private Optional<String> reasonToKeep(String namespace) {
        if (namespace.equals("default") || namespace.startsWith("kube-")) {
            return Optional.of("it is one of Kubernetes' own");
        }
        boolean needed = scene.rendering().units().stream()
                .filter(unit -> !removedUnits.contains(unit.unit().id()))
                .anyMatch(unit -> unit.unit().id().namespace().equals(namespace)
                        || unit.items().stream()
                                .anyMatch(item -> item.id().namespace().equals(namespace)));
        if (needed) {
            return Optional.of("the project still uses it");
        }
        if (scene.live().unavailable().stream().anyMatch(api -> !api.contains("metrics."))) {
            return Optional.of("an API that may have objects in it does not answer");
        }
        try {
            return stranger(namespace).map(id -> "it also holds " + id);
        } catch (ApiException e) {
            return Optional.of("its contents cannot be listed: " + e.reason());
        }
    }

    private Optional<ObjectId> stranger(String namespace) {
        List<Resource> kinds = scene.live().kinds().stream()
                .flatMap(kind -> scene.live().find(kind).stream())
                .filter(Resource::namespaced)
                .toList();
        Map<ObjectId, JsonNode> held = new ConcurrentHashMap<>();
        Parallel.each(
                kinds,
                Cluster.WIDTH,
                resource -> list(resource, namespace)
                        .forEach(object -> held.put(
                                new ObjectId(resource.kind(), namespace, Json.text(object, "metadata", "name")),
                                object.path("metadata"))));
        Set<String> uids = held.values().stream()
                .map(metadata -> Json.text(metadata, "uid"))
                .collect(Collectors.toSet());
        return held.entrySet().stream()
                .filter(object -> !goesAnyway(object.getKey(), object.getValue(), uids))
                .map(Map.Entry::getKey)
                .min(Comparator.naturalOrder());
    }

    private List<ObjectNode> list(Resource resource, String namespace) {
        try {
            return scene.cluster()
                    .list(Request.get(resource.collection(namespace)).metadataList());
        } catch (ApiException e) {
            // Some kinds, such as access reviews, can only be created.
            if (e.code() == 405 || e.isNotFound()) {
                return List.of();
            }
            throw e;
        }
    }

    /** A child whose owner is here too is judged by that owner. A claim speaks for itself. */
    private boolean goesAnyway(ObjectId id, JsonNode metadata, Set<String> uids) {
        List<JsonNode> owners = Json.items(metadata, "ownerReferences");
        return pruned.contains(id)
                || AUTOMATIC.matcher(id.toString()).matches()
                || (id.kind().equals(Kind.SECRET)
                        && removedUnits.stream().anyMatch(unit -> Records.belongsTo(metadata, unit)))
                || (!id.kind().equals(Kind.CLAIM)
                        && !owners.isEmpty()
                        && owners.stream().allMatch(owner -> uids.contains(Json.text(owner, "uid"))));
    }
}
