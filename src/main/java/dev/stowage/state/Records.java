package dev.stowage.state;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Listing;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Json;
import dev.stowage.programs.Parallel;
import dev.stowage.unit.UnitId;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads and writes units' records and revisions. */
public final class Records {
    /** Revisions kept of each unit, as many as Helm keeps. */
    public static final int HISTORY = 10;

    private static final String PROJECT_LABEL = "stowage.dev/project";
    private static final String RECORDS = Shelf.KIND_LABEL + "=unit";
    private static final int NAMES_PER_REQUEST = 100;

    /** A record, and the resource version at which it was read. */
    public record Stored(UnitRecord record, String version) {}

    private final Cluster cluster;
    private final Shelf shelf;

    public Records(Cluster cluster) {
        this.cluster = cluster;
        this.shelf = new Shelf(cluster);
    }

    /** A project's records: in all namespaces or, for a user who may not see so far, in these. */
    public List<Stored> ofProject(String project, Collection<String> namespaces) {
        return open(listing(RECORDS + "," + PROJECT_LABEL + "=" + Digest.of(project))
                .everywhereOr(namespaces));
    }

    /** Like {@link #ofProject}, for every project. */
    public List<Stored> all(Collection<String> namespaces) {
        return open(listing(RECORDS).everywhereOr(namespaces));
    }

    public List<Stored> in(String namespace) {
        return open(listing(RECORDS).in(Set.of(namespace)));
    }

    public List<Stored> of(Collection<UnitId> units) {
        return open(list(units, UnaryOperator.identity()));
    }

    /** The resource version of each of these units' records that exists. */
    public Set<String> versions(Collection<UnitId> units) {
        return list(units, Request::metadataList).stream()
                .map(secret -> Json.text(secret, "metadata", "resourceVersion"))
                .collect(Collectors.toSet());
    }

    /** Whether a Secret is one of a unit's records, or of its Helm release's. */
    public static boolean belongsTo(JsonNode metadata, UnitId unit) {
        return Json.text(metadata, "labels", Shelf.OF_LABEL).equals(Stamp.label(unit))
                || (Json.text(metadata, "namespace").equals(unit.namespace())
                        && Json.text(metadata, "name").startsWith("sh.helm.release.v1." + unit.name() + ".v"));
    }

    /** Empty also if the user may not read it. */
    public Optional<UnitRecord> peek(UnitId unit) {
        try {
            return find(unit, name(unit)).map(RecordFormat::read);
        } catch (ApiException e) {
            if (e.isForbidden()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    public Optional<Revision> revision(UnitId unit, int number) {
        return find(unit, revisionName(unit, number)).map(RevisionFormat::read);
    }

    /** Returns whether it needed more than one Secret. */
    public boolean save(UnitRecord record) {
        Map<String, String> labels = Map.of(
                Shelf.KIND_LABEL,
                "unit",
                Shelf.OF_LABEL,
                Stamp.label(record.id()),
                PROJECT_LABEL,
                Digest.of(record.placement().project()));
        return !Shelf.partsOf(shelf.put(record.id().namespace(), name(record.id()), labels, RecordFormat.write(record)))
                .isEmpty();
    }

    public void save(UnitId unit, int number, Revision revision) {
        Map<String, String> labels = Map.of(Shelf.KIND_LABEL, "revision", Shelf.OF_LABEL, Stamp.label(unit));
        shelf.put(unit.namespace(), revisionName(unit, number), labels, RevisionFormat.write(revision));
    }

    /** Deletes the revisions that have left the record's history, and parts that nothing refers to any more. */
    public void tidy(UnitRecord record) {
        Set<String> wanted = new HashSet<>(List.of(name(record.id())));
        record.history().forEach(past -> wanted.add(revisionName(record.id(), past.number())));
        deleteExcept(record.id(), wanted);
    }

    /** The record goes last, so that an interrupted deletion can be run again. */
    public void delete(UnitId unit) {
        deleteExcept(unit, Set.of(name(unit)));
        List<JsonNode> left = secretsOf(unit);
        shelf.delete(unit.namespace(), name(unit));
        left.stream()
                .flatMap(metadata -> Shelf.partsOf(metadata).stream())
                .forEach(part -> shelf.delete(unit.namespace(), part));
    }

    private void deleteExcept(UnitId unit, Set<String> wanted) {
        List<JsonNode> secrets = secretsOf(unit);
        Set<String> kept = new HashSet<>(wanted);
        secrets.stream()
                .filter(metadata -> wanted.contains(Json.text(metadata, "name")))
                .forEach(metadata -> kept.addAll(Shelf.partsOf(metadata)));
        secrets.stream()
                .map(metadata -> Json.text(metadata, "name"))
                .filter(name -> !kept.contains(name))
                .forEach(name -> shelf.delete(unit.namespace(), name));
    }

    private List<JsonNode> secretsOf(UnitId unit) {
        Request request = Request.get(Resource.SECRETS.collection(unit.namespace()))
                .with("labelSelector", Shelf.OF_LABEL + "=" + Stamp.label(unit));
        return cluster.list(request.metadataList()).stream()
                .map(secret -> secret.path("metadata"))
                .toList();
    }

    private List<ObjectNode> list(Collection<UnitId> units, UnaryOperator<Request> options) {
        List<List<UnitId>> batches =
                units.stream().gather(Gatherers.windowFixed(NAMES_PER_REQUEST)).toList();
        return Parallel.map(batches, Cluster.WIDTH, batch -> {
                    String selector = batch.stream()
                            .map(Stamp::label)
                            .collect(Collectors.joining(",", RECORDS + "," + Shelf.OF_LABEL + " in (", ")"));
                    return new Listing(
                                    cluster,
                                    Resource.SECRETS,
                                    request -> options.apply(request.with("labelSelector", selector)))
                            .in(batch.stream().map(UnitId::namespace).collect(Collectors.toSet()));
                })
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    private Listing listing(String selector) {
        return new Listing(cluster, Resource.SECRETS, request -> request.with("labelSelector", selector));
    }

    /** A record counts only in its own namespace: a copy elsewhere may be a backup, or a tenant's forgery. */
    private List<Stored> open(List<ObjectNode> secrets) {
        return secrets.stream()
                .<Stored>mapMulti((secret, sink) -> {
                    UnitRecord record = RecordFormat.read(shelf.open(secret));
                    if (record.id().namespace().equals(Json.text(secret, "metadata", "namespace"))) {
                        sink.accept(new Stored(record, Json.text(secret, "metadata", "resourceVersion")));
                    }
                })
                .toList();
    }

    private Optional<ObjectNode> find(UnitId unit, String name) {
        return cluster.find(Request.get(Resource.SECRETS.path(unit.namespace(), name)))
                .map(shelf::open);
    }

    private static String name(UnitId unit) {
        return "stowage.unit." + safe(unit.name());
    }

    private static String revisionName(UnitId unit, int number) {
        return "stowage.revision." + number + "." + safe(unit.name());
    }

    /** Any text as part of an object's name, and distinct for distinct texts. */
    static String safe(String text) {
        String plain = text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        plain = plain.substring(0, Math.min(plain.length(), 100)).replaceAll("^-|-$", "");
        return plain.equals(text)
                ? plain
                : (plain.isEmpty() ? "" : plain + ".") + Digest.of(text).substring(0, 8);
    }
}
