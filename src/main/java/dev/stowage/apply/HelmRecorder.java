package dev.stowage.apply;

import static java.util.Objects.requireNonNullElse;

import dev.stowage.cluster.Cluster;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.plan.UnitPlan;
import dev.stowage.render.Item;
import dev.stowage.render.Rendered;
import dev.stowage.state.HelmRecord;
import dev.stowage.state.HelmRecords;
import dev.stowage.state.Revision;
import dev.stowage.state.UnitRecord;
import dev.stowage.unit.Options;
import dev.stowage.unit.UnitId;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Writes Helm's own record of a revision, so that Helm can carry on from it. */
record HelmRecorder(UnitPlan unit, Options options, Cluster cluster, Consumer<Finding> notes) {
    void write(UnitRecord record) {
        UnitId release = unit.unit().helmRelease();
        if (release == null || !unit.operation().makesRevision()) {
            return;
        }
        HelmRecords records = new HelmRecords(cluster);
        Rendered rendered = unit.rendered();
        if (unit.operation() == UnitPlan.Operation.TAKE_OVER) {
            if (rendered.items().stream().anyMatch(item -> item.isCrd() && !item.has(Hints.Flag.IN_CRDS_FOLDER))) {
                rendered.past().helmsDeployed().ifPresent(own -> records.write(release, own.keepingCrds()));
            }
            return;
        }
        Revision revision = rendered.revision().get();
        Revision.Chart chart = requireNonNullElse(
                revision.chart(), new Revision.Chart(Json.object().put("name", release.name()), Json.object(), ""));
        boolean withCrds = options.crds() == Options.Crds.INCLUDE && unit.operation() != UnitPlan.Operation.ROLLBACK;
        Stream<Manifest> crds = rendered.items().stream()
                .filter(item -> withCrds && item.isCrd())
                .map(Item::manifest);
        Predicate<List<Manifest>> fits = objects -> records.write(
                release, HelmRecord.of(new UnitId(unit.unit().namespace(), release.name()), record, chart, objects));
        if (!fits.test(Stream.concat(crds, revision.objects().stream()).toList()) && !fits.test(revision.objects())) {
            var _ = fits.test(List.of());
            notes.accept(Finding.warning(
                            "helm-record",
                            "the release is larger than Helm can store, so Helm's record lists none of its objects")
                    .in(unit.id().name()));
        }
        if (record.isDeployed()) {
            records.retire(rendered.past().helm(), record.revision());
        }
    }
}
