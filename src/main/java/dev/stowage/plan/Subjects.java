package dev.stowage.plan;

import dev.stowage.cluster.Cluster;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Limits;
import dev.stowage.programs.Parallel;
import dev.stowage.render.Rendered;
import dev.stowage.render.Rendering;
import dev.stowage.render.Scopes;
import dev.stowage.state.Ledger;
import dev.stowage.state.Past;
import dev.stowage.state.UnitRecord;
import dev.stowage.unit.Options;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chooses the units that a run acts on, and what kind of revision each gets. */
final class Subjects {
    private Subjects() {}

    /** The operations in {@code asked} are the user's explicit ones, such as a rollback. */
    static List<Subject> of(
            Rendering rendering,
            Options options,
            Map<UnitId, UnitPlan.Operation> asked,
            Cluster cluster,
            Consumer<Finding> findings) {
        Scopes scopes = new Scopes(rendering.apis(), true);
        List<Rendered> selected = rendering.units().stream()
                .filter(unit -> asked.isEmpty()
                        ? options.selects(unit.unit())
                        : asked.containsKey(unit.unit().id()))
                .toList();
        List<Subject> subjects = new ArrayList<>(Parallel.map(
                selected,
                Cluster.WIDTH,
                unit -> Subject.of(unit, asked.getOrDefault(unit.unit().id(), operation(unit, options)), scopes)));
        if (options.only().isEmpty()
                && options.crds() != Options.Crds.ONLY
                && rendering.failed().isEmpty()) {
            Map<UnitId, Unit> listed =
                    rendering.units().stream().map(Rendered::unit).collect(Collectors.toMap(Unit::id, unit -> unit));
            Map<UnitId, UnitRecord> unlisted =
                    rendering.unlisted().stream().collect(Collectors.toMap(UnitRecord::id, record -> record));
            Map<UnitId, Past> pasts = Ledger.pastsOf(cluster, rendering.unlisted());
            for (UnitRecord record : rendering.unlisted()) {
                Optional<Unit> definer = definer(record, listed, unlisted);
                if (definer.filter(unit -> unit.is(Unit.Trait.NO_PRUNE) || unit.is(Unit.Trait.SUSPENDED))
                        .isPresent()) {
                    findings.accept(Finding.note(
                                    "unit-removed",
                                    "is no longer defined, and stays because "
                                            + definer.get().name() + " does not prune")
                            .in(record.id().name())
                            .remedy("Remove it with: stowage delete " + record.id()));
                } else {
                    // Its definition is now a plain object, and the controller that reads it takes the unit over.
                    boolean handedOver = definer.filter(unit -> unit.is(Unit.Trait.NO_EXPAND))
                            .isPresent();
                    subjects.add(Subject.of(
                            Rendered.empty(record.toUnit(), pasts.getOrDefault(record.id(), Past.NONE)),
                            handedOver ? UnitPlan.Operation.FORGET : UnitPlan.Operation.DELETE,
                            scopes));
                }
            }
        }
        return subjects;
    }

    private static Optional<Unit> definer(
            UnitRecord record, Map<UnitId, Unit> listed, Map<UnitId, UnitRecord> unlisted) {
        return Stream.iterate(
                        record,
                        Objects::nonNull,
                        child -> unlisted.get(child.placement().parent()))
                .limit(Limits.UNIT_DEPTH)
                .map(child -> listed.get(child.placement().parent()))
                .filter(Objects::nonNull)
                .findFirst();
    }

    private static UnitPlan.Operation operation(Rendered unit, Options options) {
        if (options.crds() == Options.Crds.ONLY) {
            return UnitPlan.Operation.NONE;
        }
        if (unit.novelty() != Rendered.Novelty.NEW) {
            return unit.past().isHelms() ? UnitPlan.Operation.TAKE_OVER : UnitPlan.Operation.NONE;
        }
        return unit.past().isInstalled() ? UnitPlan.Operation.UPGRADE : UnitPlan.Operation.INSTALL;
    }
}
