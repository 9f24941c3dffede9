package dev.stowage.engine;

import static java.util.Objects.requireNonNull;

import dev.stowage.cluster.Cluster;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Suggestions;
import dev.stowage.plan.Change;
import dev.stowage.plan.UnitPlan;
import dev.stowage.programs.Parallel;
import dev.stowage.render.Rendered;
import dev.stowage.render.Stored;
import dev.stowage.state.HelmRecords;
import dev.stowage.state.Ledger;
import dev.stowage.state.Past;
import dev.stowage.state.Records;
import dev.stowage.state.UnitRecord;
import dev.stowage.unit.Options;
import dev.stowage.unit.UnitId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Plans that start from records instead of a source. They meet the same rules as any other. */
public record Revisions(Engine engine) {
    /** The record of a unit that the user names as {@code name} or {@code namespace/name}. */
    public UnitRecord find(String typed, String namespace) {
        Records records = new Records(cluster());
        UnitId id = typed.contains("/")
                ? UnitId.parse(typed)
                : new UnitId(namespace.isEmpty() ? cluster().defaultNamespace() : namespace, typed);
        return records.of(List.of(id)).stream()
                .map(Records.Stored::record)
                .findFirst()
                .orElseThrow(() -> {
                    List<UnitId> all = records.all(List.of(id.namespace())).stream()
                            .map(stored -> stored.record().id())
                            .toList();
                    List<String> elsewhere = all.stream()
                            .filter(other -> other.name().equals(id.name()))
                            .map(UnitId::toString)
                            .toList();
                    return new StowageException(
                            "there is no unit " + id.name() + " in the namespace " + id.namespace(),
                            (elsewhere.isEmpty()
                                            ? Suggestions.didYouMean(
                                                    id.name(),
                                                    all.stream()
                                                            .map(UnitId::name)
                                                            .toList())
                                            : "Did you mean " + String.join(" or ", elsewhere) + "? ")
                                    + "'stowage status' lists the units.");
                });
    }

    public List<UnitRecord> find(List<String> typed, String namespace) {
        return Parallel.map(typed, Cluster.WIDTH, one -> find(one, namespace));
    }

    /** The records in one namespace, or in all that the user may see if that is empty. */
    public List<UnitRecord> all(String namespace) {
        Records records = new Records(cluster());
        return (namespace.isEmpty() ? records.all(List.of(cluster().defaultNamespace())) : records.in(namespace))
                .stream().map(Records.Stored::record).toList();
    }

    /** Oldest first, with the revisions that Helm made. */
    public List<UnitRecord.Summary> history(UnitRecord record) {
        TreeMap<Integer, UnitRecord.Summary> history = new TreeMap<>();
        record.history().forEach(past -> history.put(past.number(), past));
        HelmRecords helm = new HelmRecords(cluster());
        for (HelmRecords.Label label : Ledger.pastOf(cluster(), record).helm()) {
            if (!history.containsKey(label.number())) {
                helm.read(label.release(), label.number()).ifPresent(own -> history.put(own.number(), own.summary()));
            } else if (label.status().equals("superseded")) {
                history.computeIfPresent(label.number(), (_, past) -> past.as(UnitRecord.Status.SUPERSEDED));
            }
        }
        return List.copyOf(history.values());
    }

    /** Goes back to a revision; with 0, to the last good one before the latest. */
    public Proposal rollback(UnitRecord record, int number) {
        Past past = Ledger.pastOf(cluster(), record);
        int wanted = number > 0
                ? number
                : past.lastGoodBefore(past.revision())
                        .orElseThrow(() -> new StowageException(record.id().name() + " has no earlier revision", ""));
        return engine.plan(
                stored().of(List.of(stored().at(record, past, wanted))),
                Map.of(record.id(), UnitPlan.Operation.ROLLBACK));
    }

    /** Puts back what has drifted from the latest revisions of a project's units. CRDs are not stored, so stay as they are. */
    public Proposal repair(List<UnitRecord> records) {
        Map<UnitId, Past> pasts = Ledger.pastsOf(cluster(), records);
        List<Rendered> units = records.stream()
                .map(record -> requireNonNull(pasts.get(record.id())))
                .filter(past -> past.record() != null && past.record().isDeployed() && !past.isHelms())
                .map(past -> stored().unchanged(requireNonNull(past.record()), past))
                .toList();
        if (units.isEmpty()) {
            throw new StowageException("no unit has a whole revision to go back to", "Apply the source again.");
        }
        Options options = engine.setup().options();
        Options withoutCrds = new Options(
                options.switches(),
                Options.Crds.SKIP,
                List.of(),
                options.allow(),
                options.provides(),
                options.timeout(),
                options.kubeVersion());
        return new Engine(engine.setup().with(withoutCrds))
                .plan(
                        stored().of(units),
                        units.stream()
                                .collect(Collectors.toMap(unit -> unit.unit().id(), _ -> UnitPlan.Operation.NONE)));
    }

    public Proposal delete(List<UnitRecord> records) {
        return remove(records, UnitPlan.Operation.DELETE);
    }

    public Proposal forget(List<UnitRecord> records) {
        return remove(records, UnitPlan.Operation.FORGET);
    }

    private Proposal remove(List<UnitRecord> records, UnitPlan.Operation operation) {
        List<UnitRecord> distinct = records.stream().distinct().toList();
        Map<UnitId, Past> pasts = Ledger.pastsOf(cluster(), distinct);
        List<Rendered> units = distinct.stream()
                .map(record -> Rendered.empty(record.toUnit(), requireNonNull(pasts.get(record.id()))))
                .toList();
        return engine.plan(
                stored().of(units), distinct.stream().collect(Collectors.toMap(UnitRecord::id, _ -> operation)));
    }

    /** Rolls failed upgrades back, and deletes what failed installs created. */
    Optional<Proposal> undo(Outcome failed) {
        Map<UnitId, UnitPlan> plans = failed.plan().units().stream()
                .filter(unit -> unit.operation().makesRevision())
                .collect(Collectors.toMap(UnitPlan::id, unit -> unit));
        Map<UnitId, UnitPlan.Operation> asked = new HashMap<>();
        List<Rendered> units = new ArrayList<>();
        for (Records.Stored found : new Records(cluster()).of(plans.keySet())) {
            UnitRecord record = found.record();
            if (record.latest().status() != UnitRecord.Status.FAILED) {
                continue;
            }
            Past past = Ledger.pastOf(cluster(), record);
            Optional<Integer> good = past.lastGoodBefore(record.revision());
            asked.put(record.id(), good.isPresent() ? UnitPlan.Operation.ROLLBACK : UnitPlan.Operation.DELETE);
            units.add(good.map(number -> stored().at(record, past, number))
                    .orElseGet(() -> onlyCreated(record, past, requireNonNull(plans.get(record.id())))));
        }
        return units.isEmpty() ? Optional.empty() : Optional.of(engine.plan(stored().of(units), asked));
    }

    /** What was there before the install stays. */
    private static Rendered onlyCreated(UnitRecord record, Past past, UnitPlan plan) {
        Set<ObjectId> created = plan.writes().stream()
                .filter(write -> write.live() == null)
                .map(Change::id)
                .collect(Collectors.toSet());
        UnitRecord trimmed = record.with(
                record.history(),
                record.entries().stream()
                        .filter(entry -> created.contains(entry.id()))
                        .toList());
        return Rendered.empty(
                record.toUnit(), new Past(trimmed, past.version(), past.helm(), Optional::empty, past.helmsOwn()));
    }

    private Stored stored() {
        return new Stored(engine.setup().target(), engine.setup().redactor());
    }

    private Cluster cluster() {
        return engine.setup().target().cluster();
    }
}
