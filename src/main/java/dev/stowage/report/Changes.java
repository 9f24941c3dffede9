package dev.stowage.report;

import dev.stowage.crd.CrdChange;
import dev.stowage.crd.Narrowing;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Origin;
import dev.stowage.plan.Change;
import dev.stowage.plan.Trees;
import dev.stowage.plan.UnitPlan;
import dev.stowage.report.Report.Action;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Describes what a run does to each object.
 *
 * @param detailed whether fields are compared, which may render a chart twice more
 */
record Changes(Privacy privacy, boolean detailed) {
    List<Report.Change> of(UnitPlan unit) {
        return unit.changes().stream()
                .flatMap(change -> of(unit, change).stream())
                .toList();
    }

    private Optional<Report.Change> of(UnitPlan unit, Change change) {
        return switch (change) {
            case Change.Unchanged _ -> Optional.empty();
            case Change.Write write -> Optional.of(of(unit, write));
            case Change.Prune _ -> Optional.of(leaving(Action.DELETE, change, List.of()));
            case Change.Keep keep ->
                Optional.of(leaving(Action.KEEP, change, List.of("kept: " + privacy.prose(keep.reason()))));
        };
    }

    private static Report.Change leaving(Action action, Change change, List<String> summary) {
        return new Report.Change(
                action, change.id().toString(), change.entry().apiVersion(), "", 0, summary, List.of(), List.of());
    }

    private Report.Change of(UnitPlan unit, Change.Write write) {
        Origin origin = write.manifest().origin();
        Narrowing narrowing = write.narrowing();
        return new Report.Change(
                Action.valueOf(write.action().name()),
                write.id().toString(),
                write.manifest().apiVersion(),
                origin.file(),
                origin.line(),
                summary(write),
                narrowing == null ? List.of() : narrowing.describe(),
                detailed ? fields(unit, write) : List.of());
    }

    private List<String> summary(Change.Write write) {
        CrdChange change = write.crd();
        if (change != null) {
            return change.summary().stream().map(privacy::prose).toList();
        }
        if (write.manifest().isCrd() && write.action() == Change.Action.CREATE) {
            Crd crd = new Crd(write.manifest().body());
            return List.of("defines " + crd.kind().name() + " in " + String.join(", ", crd.servedVersions()));
        }
        return List.of();
    }

    private List<Report.Field> fields(UnitPlan unit, Change.Write write) {
        if (!showsFields(write)) {
            return List.of();
        }
        return FieldDiff.between(
                write.id().kind(),
                comparable(write, Objects.requireNonNull(write.live())),
                comparable(write, write.after()),
                privacy,
                () -> unit.rendered().repeat().randomFields(write.id()));
    }

    static boolean showsFields(Change.Write write) {
        return write.live() != null
                && (write.action() == Change.Action.UPDATE || write.action() == Change.Action.RECREATE);
    }

    /** A CRD's summary speaks for its spec. */
    private static JsonNode comparable(Change.Write write, JsonNode object) {
        ObjectNode essence = Trees.essence(object, false);
        return write.manifest().isCrd() ? essence.without("spec") : essence;
    }
}
