package dev.stowage.ui;

import static java.util.Objects.requireNonNull;

import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Target;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Redactor;
import dev.stowage.order.Order;
import dev.stowage.plan.Change;
import dev.stowage.plan.Namespaces;
import dev.stowage.plan.Plan;
import dev.stowage.plan.UnitPlan;
import dev.stowage.programs.Parallel;
import dev.stowage.render.Item;
import dev.stowage.render.Rendered;
import dev.stowage.render.Stored;
import dev.stowage.report.Report;
import dev.stowage.report.UnitOrder;
import dev.stowage.state.Entry;
import dev.stowage.state.Ledger;
import dev.stowage.state.Past;
import dev.stowage.state.Stamp;
import dev.stowage.state.UnitRecord;
import dev.stowage.unit.Options;
import dev.stowage.unit.UnitId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The order in which installed units would go onto an empty cluster, worked out from their stored revisions. */
record InstallOrder(Target target, Redactor redactor) {
    List<Report.Edge> of(List<UnitRecord> records) {
        if (records.size() < 2) {
            return List.of();
        }
        Stored stored = new Stored(target, redactor);
        Map<UnitId, Past> pasts = Ledger.pastsOf(target.cluster(), records);
        List<UnitPlan> units = Parallel.map(
                records,
                Cluster.WIDTH / 4,
                record -> install(record, stored.current(record, requireNonNull(pasts.get(record.id())))));
        Plan plan = new Plan(
                stored.of(units.stream().map(UnitPlan::rendered).toList()),
                Options.DEFAULTS,
                units,
                new Namespaces(Map.of(), Set.of()),
                List.of());
        return UnitOrder.of(Order.of(plan).graph());
    }

    private UnitPlan install(UnitRecord record, Rendered unit) {
        Map<ObjectId, Item> items = unit.items().stream().collect(Collectors.toMap(Item::id, item -> item));
        List<Change> changes = record.entries().stream()
                .filter(entry -> entry.role() == Entry.Role.OWNED)
                .<Change>flatMap(entry -> Optional.ofNullable(items.get(entry.id()))
                        .map(Item::manifest)
                        .or(() -> liveCrd(entry.id()))
                        .map(object -> new Change.Write(
                                entry, Change.Action.CREATE, object, Stamp.MANAGER, null, object.body(), null, null))
                        .stream())
                .toList();
        return new UnitPlan(
                unit, UnitPlan.Operation.INSTALL, record.revision(), record.placement(), changes, List.of(), true);
    }

    /** Revisions hold no CRDs. */
    private Optional<Manifest> liveCrd(ObjectId id) {
        return target.find(id).map(live -> new Manifest(live, new Origin(id.toString(), 0)));
    }
}
