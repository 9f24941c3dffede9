package dev.stowage.check;

import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.render.Item;
import dev.stowage.render.Rendered;
import dev.stowage.render.Rendering;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Which units hold each object and define each kind, and how units descend from one another. */
final class Providers {
    /** An object whose CRD only other units hold. */
    record Use(Manifest object, List<Unit> providers) {}

    private final Map<UnitId, Unit> units = new LinkedHashMap<>();
    private final Map<UnitId, List<Unit>> children = new HashMap<>();
    private final Map<Kind, List<Unit>> byKind = new HashMap<>();
    private final Map<ObjectId, List<Unit>> outsideCrdsFolder = new HashMap<>();

    Providers(Rendering rendering) {
        Stream.concat(rendering.units().stream().map(Rendered::unit), rendering.failed().stream())
                .forEach(unit -> {
                    units.put(unit.id(), unit);
                    children.computeIfAbsent(unit.parent(), _ -> new ArrayList<>())
                            .add(unit);
                });
        for (Rendered unit : rendering.units()) {
            for (Item item : unit.items()) {
                if (item.isCrd()) {
                    byKind.computeIfAbsent(new Crd(item.manifest().body()).kind(), _ -> new ArrayList<>())
                            .add(unit.unit());
                }
                if (!item.has(Hints.Flag.IN_CRDS_FOLDER)) {
                    outsideCrdsFolder
                            .computeIfAbsent(item.id(), _ -> new ArrayList<>())
                            .add(unit.unit());
                }
            }
        }
    }

    /** Leaves out the groups that the unit's charts ask about, since they wait for those by themselves. */
    Stream<Use> foreignKindsIn(Rendered unit) {
        return unit.items().stream()
                .filter(item -> !item.has(Hints.Flag.SKIP))
                .filter(item -> !unit.inputs()
                        .surroundings()
                        .groups()
                        .contains(item.id().kind().group()))
                .map(item ->
                        new Use(item.manifest(), byKind.getOrDefault(item.id().kind(), List.of())))
                .filter(use -> !use.providers().isEmpty()
                        && use.providers().stream()
                                .noneMatch(provider ->
                                        provider.id().equals(unit.unit().id())));
    }

    /** The units that apply and upgrade the object as an ordinary one. */
    List<Unit> managing(ObjectId object) {
        return outsideCrdsFolder.getOrDefault(object, List.of());
    }

    Optional<Unit> unit(UnitId id) {
        return Optional.ofNullable(units.get(id));
    }

    List<Unit> childrenOf(Unit unit) {
        return children.getOrDefault(unit.id(), List.of());
    }

    /** The unit, the one that defined it, and so on. */
    List<Unit> lineage(Unit unit) {
        return Stream.iterate(unit, Objects::nonNull, child -> units.get(child.parent()))
                .toList();
    }

    boolean isAtOrBelow(Unit unit, Unit ancestor) {
        return lineage(unit).stream().anyMatch(above -> above.id().equals(ancestor.id()));
    }

    /** The units that are applied before this one starts: those above it, and all that it or they wait for. */
    Set<UnitId> before(Unit unit) {
        Set<UnitId> applied = new HashSet<>();
        Set<UnitId> ready = new HashSet<>();
        Deque<Unit> open = new ArrayDeque<>(List.of(unit));
        while (!open.isEmpty()) {
            Unit next = open.pop();
            List<Unit> awaited = Stream.concat(
                            next.dependsOn().stream().flatMap(dependency -> unit(dependency.unit()).stream()),
                            ready.contains(next.id()) && next.is(Unit.Trait.WAIT)
                                    ? childrenOf(next).stream()
                                    : Stream.empty())
                    .filter(other -> ready.add(other.id()))
                    .toList();
            open.addAll(awaited);
            awaited.forEach(other -> applied.add(other.id()));
            Stream.ofNullable(units.get(next.parent()))
                    .filter(parent -> applied.add(parent.id()))
                    .forEach(open::add);
        }
        return applied;
    }
}
