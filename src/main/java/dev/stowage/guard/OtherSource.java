package dev.stowage.guard;

import dev.stowage.manifest.Finding;
import dev.stowage.plan.UnitPlan;
import dev.stowage.state.UnitRecord;
import dev.stowage.unit.Unit;
import java.util.stream.Stream;

/** Two folders that happen to share a last name, such as {@code manifests}, must not prune each other. */
record OtherSource() implements Rule {
    @Override
    public Stream<Finding> judge(UnitPlan unit) {
        UnitRecord record = unit.rendered().past().record();
        String source = unit.unit().source();
        if (record == null
                || !unit.unit().is(Unit.Trait.DEFAULT_NAME)
                || unit.prunes().isEmpty()
                || (!source.isEmpty() && source.equals(record.placement().source()))) {
            return Stream.empty();
        }
        String earlier = record.placement().source().isEmpty()
                ? "standard input"
                : record.placement().source();
        return Stream.of(Finding.refusal("other-source", "a unit of this default name was last applied from " + earlier)
                .at(unit.unit().origin())
                .evidence(Evidence.of(unit.prunes(), prune -> prune.id() + " would be deleted"))
                .remedy("If this is something else, give it its own --name. If it is the same, pass --name "
                        + unit.id().name() + "."));
    }
}
