package dev.stowage.guard;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.ObjectId;
import dev.stowage.plan.Change;
import dev.stowage.plan.Plan;
import dev.stowage.plan.UnitPlan;
import dev.stowage.programs.Lazy;
import dev.stowage.unit.Options;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Deleting an object makes Kubernetes delete the claims it owns, directly or through its children. */
final class OwnsData implements Rule {
    private static final int GENERATIONS = 5;

    private final Plan plan;
    private final Cluster cluster;
    private final Map<String, Lazy<Map<String, List<ObjectId>>>> claimsByOwner = new ConcurrentHashMap<>();

    OwnsData(Plan plan, Cluster cluster) {
        this.plan = plan;
        this.cluster = cluster;
    }

    @Override
    public Stream<Finding> judge(UnitPlan unit) {
        if (plan.options().has(Options.Switch.DELETE_VOLUMES)) {
            return Stream.empty();
        }
        Stream<Change> recreated = unit.writes().stream()
                .filter(write -> write.action() == Change.Action.RECREATE)
                .map(Change.class::cast);
        return Stream.concat(unit.prunes().stream(), recreated).flatMap(change -> {
            List<ObjectId> claims = claimsByOwner
                    .computeIfAbsent(change.id().namespace(), namespace -> new Lazy<>(() -> claimsIn(namespace)))
                    .get()
                    .getOrDefault(change.entry().uid(), List.of());
            return claims.isEmpty()
                    ? Stream.empty()
                    : Stream.of(Finding.refusal("owns-data", "deleting it would delete the volumes it owns")
                            .about(change.id())
                            .evidence(Evidence.of(claims, ObjectId::toString))
                            .remedy("Put it back as it was, or save the data and pass --allow owns-data=" + change.id()
                                    + "."));
        });
    }

    /** By the UID of each owner, at any remove. */
    private Map<String, List<ObjectId>> claimsIn(String namespace) {
        Map<String, List<ObjectId>> byOwner = new HashMap<>();
        Map<String, JsonNode> owners = new HashMap<>();
        try {
            for (ObjectNode claim : cluster.list(
                    Request.get(Resource.CLAIMS.collection(namespace)).metadataList())) {
                JsonNode metadata = claim.path("metadata");
                ObjectId id = new ObjectId(Kind.CLAIM, Json.text(metadata, "namespace"), Json.text(metadata, "name"));
                climb(
                        metadata,
                        id.namespace(),
                        GENERATIONS,
                        owners,
                        uid -> byOwner.computeIfAbsent(uid, _ -> new ArrayList<>())
                                .add(id));
            }
        } catch (ApiException e) {
            if (!e.isForbidden()) {
                throw e;
            }
        }
        return byOwner;
    }

    private void climb(
            JsonNode metadata,
            String namespace,
            int generations,
            Map<String, JsonNode> owners,
            Consumer<String> found) {
        for (JsonNode reference : metadata.path("ownerReferences")) {
            Kind kind = Kind.of(Json.text(reference, "apiVersion"), Json.text(reference, "kind"));
            // A pod's own claim is scratch space.
            if (kind.equals(Kind.POD) || generations == 0) {
                continue;
            }
            found.accept(Json.text(reference, "uid"));
            JsonNode owner = owners.computeIfAbsent(
                    Json.text(reference, "uid"),
                    _ -> plan.apis()
                            .find(kind)
                            .flatMap(resource ->
                                    cluster.find(Request.get(resource.path(namespace, Json.text(reference, "name")))
                                            .metadataOnly()))
                            .orElseGet(Json::object)
                            .path("metadata"));
            climb(owner, namespace, generations - 1, owners, found);
        }
    }
}
