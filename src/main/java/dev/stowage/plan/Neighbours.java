package dev.stowage.plan;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Cluster;
import dev.stowage.manifest.ObjectId;
import dev.stowage.programs.Lazy;
import dev.stowage.render.Rendered;
import dev.stowage.render.Rendering;
import dev.stowage.state.Entry;
import dev.stowage.state.HelmRecords;
import dev.stowage.state.Records;
import dev.stowage.state.Stamp;
import dev.stowage.state.UnitRecord;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Tells whether the marks on a live object still stand for a unit or a Helm release outside this run. */
public final class Neighbours {
    private final Cluster cluster;
    private final Set<UnitId> units;
    private final Set<UnitId> releases;
    private final Map<UnitId, Lazy<Set<ObjectId>>> recorded = new ConcurrentHashMap<>();
    private final Map<UnitId, Lazy<Boolean>> installed = new ConcurrentHashMap<>();

    public Neighbours(Cluster cluster, Rendering rendering) {
        this.cluster = cluster;
        List<Unit> own = Stream.concat(
                        rendering.units().stream().map(Rendered::unit),
                        rendering.unlisted().stream().map(UnitRecord::toUnit))
                .toList();
        units = own.stream().map(Unit::id).collect(Collectors.toSet());
        releases = own.stream().flatMap(unit -> Stamp.releaseOf(unit).stream()).collect(Collectors.toSet());
    }

    /** The unit whose stamp it carries, if that unit's record still lists it. */
    public Optional<UnitId> unitHolding(ObjectId id, JsonNode metadata) {
        return Stamp.unitOf(metadata)
                .filter(unit -> !units.contains(unit)
                        && recorded.computeIfAbsent(unit, _ -> new Lazy<>(() -> objectsOf(unit)))
                                .get()
                                .contains(id));
    }

    /** The release whose marks it carries, if that is still installed. */
    public Optional<UnitId> releaseHolding(JsonNode metadata) {
        return Stamp.releaseOf(metadata)
                .filter(_ -> Stamp.unitOf(metadata).filter(units::contains).isEmpty())
                .filter(release -> !releases.contains(release)
                        && installed
                                .computeIfAbsent(release, _ -> new Lazy<>(() -> isInstalled(release)))
                                .get());
    }

    private Set<ObjectId> objectsOf(UnitId unit) {
        return new Records(cluster)
                .peek(unit).stream()
                        .flatMap(record -> record.entries().stream())
                        .filter(Entry::isInSource)
                        .map(Entry::id)
                        .collect(Collectors.toSet());
    }

    private boolean isInstalled(UnitId release) {
        try {
            List<HelmRecords.Label> revisions =
                    new HelmRecords(cluster).list(List.of(release)).getOrDefault(release, List.of());
            return !revisions.isEmpty() && !revisions.getLast().status().equals("uninstalled");
        } catch (ApiException e) {
            if (e.isForbidden()) {
                return true;
            }
            throw e;
        }
    }
}
