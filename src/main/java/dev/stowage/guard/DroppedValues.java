package dev.stowage.guard;

import dev.stowage.manifest.Finding;
import dev.stowage.plan.UnitPlan;
import dev.stowage.state.Past;
import dev.stowage.state.Revision;
import dev.stowage.state.UnitRecord;
import dev.stowage.unit.Options;
import dev.stowage.unit.Unit;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A release that was given values elsewhere must not silently go back to the chart's defaults. */
record DroppedValues(Options options) implements Rule {
    @Override
    public Stream<Finding> judge(UnitPlan unit) {
        Past past = unit.rendered().past();
        UnitRecord record = past.record();
        boolean inherited = past.isHelms() || (record != null && record.inputs().reusedValues());
        if (!inherited
                || unit.operation() != UnitPlan.Operation.UPGRADE
                || unit.unit().is(Unit.Trait.RESETS_VALUES)
                || options.has(Options.Switch.RESET_VALUES)) {
            return Stream.empty();
        }
        Revision.Chart chart = unit.rendered().revision().get().chart();
        List<String> dropped = chart == null
                ? List.of()
                : dropped(past.values(), chart.values(), "").toList();
        return dropped.isEmpty()
                ? Stream.empty()
                : Stream.of(Finding.refusal(
                                "dropped-values", "the release was installed with values that this run does not give")
                        .at(unit.unit().origin())
                        .evidence(Evidence.of(dropped, path -> path))
                        .remedy("Add them ('helm get values " + unit.id().name()
                                + "' prints them), or pass --reuse-values or --reset-values."));
    }

    private static Stream<String> dropped(JsonNode before, JsonNode after, String path) {
        return before.properties().stream().flatMap(field -> {
            JsonNode now = after.path(field.getKey());
            if (field.getValue().isObject() && (now.isObject() || now.isMissingNode())) {
                return dropped(field.getValue(), now, path + field.getKey() + ".");
            }
            return now.isMissingNode() ? Stream.of(path + field.getKey()) : Stream.empty();
        });
    }
}
