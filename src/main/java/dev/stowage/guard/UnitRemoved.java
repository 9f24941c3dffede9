package dev.stowage.guard;

import dev.stowage.manifest.Finding;
import dev.stowage.plan.Plan;
import dev.stowage.plan.UnitPlan;
import dev.stowage.state.UnitRecord;
import dev.stowage.unit.UnitId;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One line lost from a project file must not uninstall a release. */
final class UnitRemoved implements Rule {
    private final Set<UnitId> unlisted;

    UnitRemoved(Plan plan) {
        unlisted = plan.rendering().unlisted().stream().map(UnitRecord::id).collect(Collectors.toSet());
    }

    @Override
    public Stream<Finding> judge(UnitPlan unit) {
        if (unit.operation() != UnitPlan.Operation.DELETE || !unlisted.contains(unit.id())) {
            return Stream.empty();
        }
        return Stream.of(Finding.refusal("unit-removed", "the project no longer lists this unit, or has renamed it")
                .evidence(Evidence.of(unit.prunes(), prune -> prune.id() + " would be deleted"))
                .remedy("Run 'stowage delete " + unit.id() + "' to uninstall it, or 'stowage forget " + unit.id()
                        + "' to leave its objects in place."));
    }
}
