package dev.stowage.read.argocd;

import dev.stowage.read.gitops.Definition;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Orders the Applications of one app of apps by their sync waves. */
final class Waves {
    private final Map<UnitId, TreeMap<Integer, List<UnitId>>> byParent = new HashMap<>();

    void add(Definition application, UnitId unit) {
        byParent.computeIfAbsent(application.definer().id(), _ -> new TreeMap<>())
                .computeIfAbsent(SyncHints.wave(application.manifest()), _ -> new ArrayList<>())
                .add(unit);
    }

    /** The units of the wave before this Application's. Argo CD retries past a wrong wave, so they are a preference. */
    List<Unit.Dependency> before(Definition application, boolean ready) {
        var lower = byParent.getOrDefault(application.definer().id(), new TreeMap<>())
                .lowerEntry(SyncHints.wave(application.manifest()));
        return lower == null
                ? List.of()
                : lower.getValue().stream()
                        .map(unit -> new Unit.Dependency(unit, ready, true))
                        .toList();
    }
}
