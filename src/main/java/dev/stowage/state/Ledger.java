package dev.stowage.state;

import dev.stowage.cluster.Cluster;
import dev.stowage.programs.Parallel;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;

/** One run's view of the records of a project. Units are loaded in batches, as the render stage finds them. */
public final class Ledger {
    private final Records records;
    private final HelmRecords helmRecords;
    private final String project;
    private final Map<UnitId, Records.Stored> stored = new ConcurrentHashMap<>();
    private final Map<UnitId, Past> pasts = new ConcurrentHashMap<>();

    public Ledger(Cluster cluster, String project) {
        this.records = new Records(cluster);
        this.helmRecords = new HelmRecords(cluster);
        this.project = project;
    }

    public void load(Collection<Unit> units) {
        List<UnitId> releases =
                units.stream().map(Unit::helmRelease).filter(Objects::nonNull).toList();
        Future<Map<UnitId, List<HelmRecords.Label>>> listing = Parallel.start(() -> helmRecords.list(releases));
        if (pasts.isEmpty() && !project.isEmpty()) {
            Set<String> namespaces = new HashSet<>();
            units.forEach(unit -> namespaces.add(unit.id().namespace()));
            records.ofProject(project, namespaces)
                    .forEach(found -> stored.put(found.record().id(), found));
        }
        // A unit may have been applied as part of another project before.
        records.of(units.stream()
                        .map(Unit::id)
                        .filter(id -> !stored.containsKey(id))
                        .toList())
                .forEach(found -> stored.put(found.record().id(), found));
        Map<UnitId, List<HelmRecords.Label>> helm = Parallel.join(listing);
        for (Unit unit : units) {
            List<HelmRecords.Label> revisions =
                    unit.helmRelease() == null ? List.of() : helm.getOrDefault(unit.helmRelease(), List.of());
            pasts.put(unit.id(), Past.of(stored.get(unit.id()), revisions, records, helmRecords));
        }
    }

    /** The pasts of units that no source lists, read afresh. */
    public static Map<UnitId, Past> pastsOf(Cluster cluster, List<UnitRecord> records) {
        Ledger ledger = new Ledger(cluster, "");
        ledger.load(records.stream().map(UnitRecord::toUnit).toList());
        return ledger.pasts;
    }

    public static Past pastOf(Cluster cluster, UnitRecord record) {
        return pastsOf(cluster, List.of(record)).getOrDefault(record.id(), Past.NONE);
    }

    public Past of(UnitId unit) {
        return pasts.getOrDefault(unit, Past.NONE);
    }

    /** The project's records whose units were never loaded. */
    public List<UnitRecord> unlisted() {
        return stored.values().stream()
                .map(Records.Stored::record)
                .filter(record -> !pasts.containsKey(record.id()))
                .sorted(Comparator.comparing(record -> record.id().toString()))
                .toList();
    }
}
