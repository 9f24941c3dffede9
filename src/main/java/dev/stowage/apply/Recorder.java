package dev.stowage.apply;

import dev.stowage.cluster.Cluster;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.ObjectId;
import dev.stowage.plan.Change;
import dev.stowage.plan.UnitPlan;
import dev.stowage.programs.Parallel;
import dev.stowage.render.Rendered;
import dev.stowage.state.Entry;
import dev.stowage.state.HelmRecords;
import dev.stowage.state.Records;
import dev.stowage.state.Revision;
import dev.stowage.state.UnitRecord;
import dev.stowage.unit.Options;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** Keeps one unit's records in step with its objects: pending before the first write, final after the last. */
final class Recorder {
    private final UnitPlan unit;
    private final Rendered rendered;
    private final Cluster cluster;
    private final Records records;
    private final HelmRecorder helm;
    private final Map<ObjectId, Entry> entries = Collections.synchronizedMap(new LinkedHashMap<>());
    private final String time = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    private volatile boolean opened;
    private volatile boolean closed;

    Recorder(UnitPlan unit, Options options, Cluster cluster, Consumer<Finding> notes) {
        this.unit = unit;
        this.rendered = unit.rendered();
        this.cluster = cluster;
        this.records = new Records(cluster);
        this.helm = new HelmRecorder(unit, options, cluster, notes);
        unit.changes().forEach(change -> entries.put(change.id(), change.entry()));
    }

    void open() {
        Future<Boolean> revision = Parallel.start(() -> {
            if (unit.operation().makesRevision()) {
                records.save(unit.id(), unit.revision(), rendered.revision().get());
            }
            return true;
        });
        // Helm's revision stays the latest until the takeover is whole.
        if (unit.operation() != UnitPlan.Operation.TAKE_OVER
                && (!unit.writes().isEmpty() || !unit.hooks().isEmpty())) {
            records.save(record(UnitRecord.Status.PENDING, rendered.inputs()));
        }
        Parallel.join(revision);
        opened = true;
    }

    /** A kind that was defined at run time may have turned out to be cluster-scoped. */
    void written(Change.Write write, JsonNode metadata) {
        ObjectId id = new ObjectId(
                write.id().kind(), Json.text(metadata, "namespace"), write.id().name());
        entries.put(write.id(), write.entry().at(id).seenAs(metadata));
    }

    void deleted(Change.Prune prune) {
        entries.computeIfPresent(prune.id(), (_, entry) -> entry.isInSource() ? entry : null);
    }

    boolean isOpen() {
        return opened && !closed;
    }

    void close(boolean whole) {
        UnitRecord.Inputs inputs = rendered.inputs();
        if (whole) {
            inputs = inputs.with(
                    inputs.surroundings().withLookups(rendered.repeat().settledLookups()));
        } else if (unit.operation() == UnitPlan.Operation.TAKE_OVER) {
            return;
        }
        UnitRecord record = record(whole ? UnitRecord.Status.DEPLOYED : UnitRecord.Status.FAILED, inputs);
        helm.write(record);
        boolean split = records.save(record);
        closed = true;
        if (split || record.history().size() == Records.HISTORY) {
            records.tidy(record);
        }
    }

    void remove() {
        if (unit.operation() == UnitPlan.Operation.DELETE) {
            rendered.past().helm().forEach(new HelmRecords(cluster)::delete);
        }
        records.delete(unit.id());
    }

    private UnitRecord record(UnitRecord.Status status, UnitRecord.Inputs inputs) {
        Map<ObjectId, Entry> all;
        synchronized (entries) {
            all = new LinkedHashMap<>(entries);
        }
        if (status != UnitRecord.Status.DEPLOYED) {
            // An object that is moving to another unit stays listed until that has surely taken it.
            Set<ObjectId> read = Set.copyOf(rendered.definitions());
            rendered.past().entries().stream()
                    .filter(entry -> !read.contains(entry.id()))
                    .forEach(entry -> all.putIfAbsent(entry.id(), entry.as(Entry.Role.LEAVING)));
        }
        return new UnitRecord(
                unit.id(),
                unit.placement(),
                inputs,
                history(status),
                List.copyOf(all.values()),
                rendered.definitions());
    }

    private List<UnitRecord.Summary> history(UnitRecord.Status status) {
        UnitRecord before = rendered.past().record();
        List<UnitRecord.Summary> history = new ArrayList<>(before == null ? List.of() : before.history());
        if (!unit.operation().makesRevision()) {
            return history;
        }
        history.removeIf(past -> past.number() >= unit.revision());
        if (status == UnitRecord.Status.DEPLOYED) {
            history.replaceAll(
                    past -> past.status() == UnitRecord.Status.DEPLOYED ? past.as(UnitRecord.Status.SUPERSEDED) : past);
        }
        Revision.Chart chart = rendered.revision().get().chart();
        history.add(new UnitRecord.Summary(
                unit.revision(),
                time,
                status,
                unit.operation().toString(),
                chart == null ? "" : chart.nameAndVersion()));
        return history.subList(Math.max(0, history.size() - Records.HISTORY), history.size());
    }
}
