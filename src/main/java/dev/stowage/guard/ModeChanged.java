package dev.stowage.guard;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.ObjectId;
import dev.stowage.plan.UnitPlan;
import dev.stowage.render.Item;
import dev.stowage.state.Entry;
import dev.stowage.state.UnitRecord;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Applying definitions hands their units to a controller, and expanding them takes the units back. Neither may happen by a forgotten flag. */
record ModeChanged() implements Rule {
    @Override
    public Stream<Finding> judge(UnitPlan unit) {
        UnitRecord record = unit.rendered().past().record();
        if (record == null || !unit.updatesRecord()) {
            return Stream.empty();
        }
        Set<ObjectId> wereRead = Set.copyOf(record.definitions());
        Set<ObjectId> areRead = Set.copyOf(unit.rendered().definitions());
        List<ObjectId> nowApplied = unit.rendered().items().stream()
                .map(Item::id)
                .filter(wereRead::contains)
                .toList();
        List<ObjectId> nowRead = record.entries().stream()
                .filter(Entry::isInSource)
                .map(Entry::id)
                .filter(areRead::contains)
                .toList();
        return Stream.concat(
                refuse(
                        unit,
                        nowApplied,
                        "were read as units, and would now be applied for a controller to act on",
                        "Leave out --no-expand"),
                refuse(
                        unit,
                        nowRead,
                        "were applied for a controller to act on, and would now be read as units",
                        "Pass --no-expand"));
    }

    private static Stream<Finding> refuse(UnitPlan unit, List<ObjectId> objects, String change, String undo) {
        return objects.isEmpty()
                ? Stream.empty()
                : Stream.of(Finding.refusal("mode-changed", "its definitions " + change)
                        .at(unit.unit().origin())
                        .evidence(Evidence.of(objects, ObjectId::toString))
                        .remedy(undo + " as before, or pass --allow mode-changed to make the switch."));
    }
}
