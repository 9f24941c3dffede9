package dev.stowage.plan;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Apis;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.EarlyCrds;
import dev.stowage.cluster.Listing;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.cluster.Target;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.ObjectId;
import dev.stowage.programs.Parallel;
import dev.stowage.state.Stamp;
import dev.stowage.unit.Unit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The metadata of the live objects that a run cares about, in about one request for each kind. */
public final class Survey {
    /** Up to this many objects of a kind are fetched by name, rather than listed among strangers. */
    private static final int FEW = 3;

    /** An object to look for; {@code recorded} if it should carry the unit's stamp. */
    public record Wanted(Unit unit, ObjectId id, String apiVersion, boolean recorded) {}

    private record Batch(String user, Kind kind) {}

    private final Map<ObjectId, JsonNode> found = new ConcurrentHashMap<>();
    private final Future<Namespaces> namespaces;
    private final EarlyCrds earlyCrds;

    public Survey(Target target, List<Wanted> wanted, Set<String> namespaceNames) {
        Cluster cluster = target.cluster();
        Apis live = target.apis();
        earlyCrds = target.earlyCrds();
        namespaces = Parallel.start(() -> Namespaces.read(cluster, namespaceNames));
        Map<Batch, List<Wanted>> batches = wanted.stream()
                .collect(Collectors.groupingBy(
                        one -> new Batch(one.unit().user(), one.id().kind())));
        Parallel.each(batches.entrySet(), Cluster.WIDTH, batch -> {
            Kind kind = batch.getKey().kind();
            String apiVersion = batch.getValue().getFirst().apiVersion();
            live.find(kind, apiVersion.substring(apiVersion.lastIndexOf('/') + 1))
                    .or(() -> live.find(kind))
                    .ifPresent(resource -> read(cluster.as(batch.getKey().user()), resource, batch.getValue()));
        });
    }

    public Optional<JsonNode> metadata(ObjectId id) {
        return Optional.ofNullable(found.get(id));
    }

    public Namespaces namespaces() {
        return Parallel.join(namespaces);
    }

    private void read(Cluster cluster, Resource resource, List<Wanted> wanted) {
        List<Wanted> recorded = wanted.stream().filter(Wanted::recorded).toList();
        if (!recorded.isEmpty() && !takeEarly(cluster, resource, recorded)) {
            list(
                    cluster,
                    resource,
                    recorded,
                    Stamp.selector(recorded.stream().map(one -> one.unit().id()).collect(Collectors.toSet())));
        }
        List<Wanted> rest = wanted.stream()
                .filter(one -> !found.containsKey(one.id())
                        && !namespaces().isAbsent(one.id().namespace()))
                .toList();
        if (rest.size() <= FEW || !list(cluster, resource, rest, "")) {
            Parallel.each(rest, Cluster.WIDTH, one -> get(cluster, resource, one));
        }
    }

    /** Only for recorded CRDs: any that it shows to be missing or changed is read again. */
    private boolean takeEarly(Cluster cluster, Resource resource, List<Wanted> recorded) {
        Optional<List<ObjectNode>> early =
                resource.kind().equals(Kind.CRD) && cluster.user().isEmpty() ? earlyCrds.take() : Optional.empty();
        Set<String> names = recorded.stream().map(one -> one.id().name()).collect(Collectors.toSet());
        early.stream()
                .flatMap(List::stream)
                .filter(crd -> names.contains(Json.text(crd, "metadata", "name")))
                .forEach(crd -> keep(resource, crd));
        return early.isPresent();
    }

    /** False if the user may not list the kind. */
    private boolean list(Cluster cluster, Resource resource, List<Wanted> wanted, String selector) {
        Set<String> where = wanted.stream().map(one -> one.id().namespace()).collect(Collectors.toSet());
        try {
            new Listing(
                            cluster,
                            resource,
                            request -> request.with("labelSelector", selector).metadataList())
                    .in(where)
                    .forEach(object -> keep(resource, object));
            return true;
        } catch (ApiException e) {
            if (e.isForbidden() || e.isNotFound()) {
                return e.isNotFound();
            }
            throw e;
        }
    }

    private void get(Cluster cluster, Resource resource, Wanted one) {
        try {
            cluster.find(Request.get(resource.path(one.id())).metadataOnly())
                    .ifPresent(object -> keep(resource, object));
        } catch (ApiException e) {
            // The account that a new unit acts as may get its rights from this very run.
            if (!e.isForbidden() || one.recorded() || one.unit().user().isEmpty()) {
                throw e;
            }
        }
    }

    private void keep(Resource resource, JsonNode object) {
        JsonNode metadata = object.path("metadata");
        found.put(
                new ObjectId(resource.kind(), Json.text(metadata, "namespace"), Json.text(metadata, "name")), metadata);
    }
}
