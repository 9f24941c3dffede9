package dev.stowage.engine;

import static java.util.Objects.requireNonNull;

import dev.stowage.apply.Health;
import dev.stowage.apply.Readiness;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Listing;
import dev.stowage.cluster.Target;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.ObjectId;
import dev.stowage.plan.Change;
import dev.stowage.plan.Plan;
import dev.stowage.plan.Planner;
import dev.stowage.plan.UnitPlan;
import dev.stowage.plan.Workloads;
import dev.stowage.programs.Parallel;
import dev.stowage.render.Rendered;
import dev.stowage.render.Stored;
import dev.stowage.state.Entry;
import dev.stowage.state.Ledger;
import dev.stowage.state.Past;
import dev.stowage.state.UnitRecord;
import dev.stowage.unit.Options;
import dev.stowage.unit.UnitId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * One installed unit, as it is now.
 *
 * @param state its latest revision's status, or what Helm has done to it since
 * @param unhealthy its objects that are not ready
 * @param drifted its objects that differ from what was applied, each with the word "deleted" or "changed"
 */
public record UnitStatus(
        UnitRecord record, String state, Map<ObjectId, Health> unhealthy, Map<ObjectId, String> drifted) {
    /** Writes nothing. */
    public static List<UnitStatus> of(Setup setup, List<UnitRecord> records) {
        if (records.isEmpty()) {
            return List.of();
        }
        Target target = setup.target();
        Future<Map<ObjectId, ObjectNode>> reading = Parallel.start(() -> withStatus(target, records));
        Stored stored = new Stored(target, setup.redactor());
        Map<UnitId, Past> pasts = Ledger.pastsOf(target.cluster(), records);
        List<Rendered> units = records.stream()
                .map(record -> stored.current(record, requireNonNull(pasts.get(record.id()))))
                .toList();
        Plan plan = new Planner(target, Options.DEFAULTS, setup.redactor())
                .plan(
                        stored.of(units),
                        records.stream().collect(Collectors.toMap(UnitRecord::id, _ -> UnitPlan.Operation.NONE)));
        Map<ObjectId, ObjectNode> live = Parallel.join(reading);
        return plan.units().stream()
                .map(unit -> of(unit, live))
                .sorted(Comparator.comparing(status -> status.record().id().toString()))
                .toList();
    }

    private static UnitStatus of(UnitPlan unit, Map<ObjectId, ObjectNode> live) {
        UnitRecord record = requireNonNull(unit.rendered().past().record());
        Map<ObjectId, Health> unhealthy = new TreeMap<>();
        Map<ObjectId, String> drifted = new TreeMap<>();
        unit.writes().stream()
                .filter(write -> write.action() != Change.Action.ADOPT)
                .forEach(write -> drifted.put(write.id(), write.live() == null ? "deleted" : "changed"));
        owned(record).forEach(entry -> {
            ObjectNode object = live.get(entry.id());
            if (entry.id().kind().equals(Kind.CRD)) {
                if (object == null || !entry.matches(object.path("metadata"))) {
                    drifted.put(entry.id(), object == null ? "deleted" : "changed");
                }
            } else if (object != null && Readiness.of(object, null).state() != Health.State.READY) {
                unhealthy.put(entry.id(), Readiness.of(object, null));
            }
        });
        Past past = unit.rendered().past();
        String state = past.isUninstalled()
                ? "uninstalled by Helm"
                : past.isHelms()
                        ? "superseded by Helm"
                        : record.latest().status().toString();
        return new UnitStatus(record, state, unhealthy, drifted);
    }

    private static Stream<Entry> owned(UnitRecord record) {
        return record.entries().stream().filter(entry -> entry.role() == Entry.Role.OWNED);
    }

    /** The objects that can be unready; of CRDs, which are large, only the metadata. */
    private static Map<ObjectId, ObjectNode> withStatus(Target target, List<UnitRecord> records) {
        Map<Kind, Set<String>> namespaces = records.stream()
                .flatMap(UnitStatus::owned)
                .map(Entry::id)
                .filter(id -> Workloads.reportsReadiness(id.kind()))
                .collect(Collectors.groupingBy(
                        ObjectId::kind, Collectors.mapping(ObjectId::namespace, Collectors.toSet())));
        Map<ObjectId, ObjectNode> live = new ConcurrentHashMap<>();
        Parallel.each(
                namespaces.entrySet(),
                Cluster.WIDTH,
                wanted -> target.apis()
                        .find(wanted.getKey())
                        .ifPresent(resource -> new Listing(
                                        target.cluster(),
                                        resource,
                                        request -> resource.kind().equals(Kind.CRD) ? request.metadataList() : request)
                                .in(wanted.getValue())
                                .forEach(object -> live.put(
                                        new ObjectId(
                                                resource.kind(),
                                                Json.text(object, "metadata", "namespace"),
                                                Json.text(object, "metadata", "name")),
                                        object))));
        return live;
    }
}
