package dev.stowage.read.gitops;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.cluster.Target;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.programs.Lazy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Another tool's controller, as far as the cluster shows it. Asks the cluster once, on first use. Thread-safe. */
public final class LiveController {
    private final Target target;
    private final Kind kind;
    private final Map<String, Lazy<List<ObjectNode>>> byNamespace = new ConcurrentHashMap<>();
    private final Map<String, Boolean> hidden = new ConcurrentHashMap<>();
    private final Lazy<List<ObjectNode>> workloads;

    /** Takes the kind of its definitions, and a label selector for its own workloads. */
    public LiveController(Target target, Kind kind, String selector) {
        this.target = target;
        this.kind = kind;
        this.workloads = new Lazy<>(() -> Stream.of(Catalog.DEPLOYMENT, new Kind("apps", "StatefulSet"))
                .flatMap(workload -> list(target, workload, "", selector).stream())
                .toList());
    }

    /** Empty if there is no cluster, it has no such kind, or the user may not list it. */
    public static List<ObjectNode> list(Target target, Kind kind, String namespace, String selector) {
        Optional<Resource> resource = target.exists() ? target.apis().find(kind) : Optional.empty();
        if (resource.isEmpty()) {
            return List.of();
        }
        try {
            List<ObjectNode> objects = target.cluster()
                    .list(Request.get(resource.get().collection(namespace)).with("labelSelector", selector));
            objects.forEach(object ->
                    object.put("apiVersion", resource.get().apiVersion()).put("kind", kind.name()));
            return objects;
        } catch (ApiException e) {
            if (e.isForbidden() || e.isNotFound()) {
                return List.of();
            }
            throw e;
        }
    }

    public boolean isInstalled() {
        return target.exists() && target.apis().find(kind).isPresent();
    }

    /** Whether the user's rights hide its definitions in this namespace, so that their absence says nothing. */
    public boolean isHidden(String namespace) {
        Optional<Resource> resource = target.exists() ? target.apis().find(kind) : Optional.empty();
        return resource.isPresent()
                && hidden.computeIfAbsent(namespace, _ -> {
                    try {
                        target.cluster()
                                .find(Request.get(resource.get().collection(namespace))
                                        .with("limit", "1")
                                        .metadataList());
                        return false;
                    } catch (ApiException e) {
                        return e.isForbidden();
                    }
                });
    }

    /** Looks in all namespaces if that is empty. */
    public Optional<ObjectNode> definition(String namespace, String name) {
        return byNamespace
                .computeIfAbsent(namespace, _ -> new Lazy<>(() -> list(target, kind, namespace, "")))
                .get()
                .stream()
                .filter(object -> Json.text(object, "metadata", "name").equals(name))
                .findFirst();
    }

    /** Whether it is in the cluster, and scaled to zero. */
    public boolean isStopped() {
        return !workloads.get().isEmpty()
                && workloads.get().stream()
                        .allMatch(workload ->
                                Json.text(workload, "spec", "replicas").equals("0"));
    }

    /** A controller that is nowhere to be seen counts as running if it has written the definition's status. */
    public boolean actsOn(ObjectNode definition) {
        JsonNode status = definition.path("status");
        // Flux's CRDs default the status to an observedGeneration of -1.
        boolean reconciled = status.size() > (Json.number(status, "observedGeneration") < 0 ? 1 : 0);
        return workloads.get().isEmpty() ? reconciled : !isStopped();
    }
}
