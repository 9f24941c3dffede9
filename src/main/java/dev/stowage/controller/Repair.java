package dev.stowage.controller;

import dev.stowage.engine.Outcome;
import dev.stowage.engine.Revisions;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.StowageException;
import dev.stowage.plan.Change;
import dev.stowage.state.UnitRecord;
import dev.stowage.unit.UnitId;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Puts drifted objects back from the stored revisions. It fetches and renders nothing, so it works while a newer commit is refused. */
record Repair(Services services, Spec spec, Reporter reporter) {
    private static final int NAMED = 5;

    /** False if it takes a run from the source: after a failure, or when someone else has made a revision. */
    boolean succeeds() {
        try (Tenant tenant = new Tenant(services, spec, Instant.now());
                Turns.Turn turn = services.repairs().take(spec.namespace());
                Progress progress = new Progress(turn, _ -> {})) {
            List<UnitRecord> all = tenant.records(Status.units(reporter.status()));
            Set<UnitId> watched = services.drift().unitsOf(spec.id());
            List<UnitRecord> records =
                    all.stream().filter(record -> watched.contains(record.id())).toList();
            if (records.isEmpty() || Status.isBehind(reporter.status(), all)) {
                return false;
            }
            Outcome outcome = tenant.engine(progress)
                    .apply(
                            engine -> new Revisions(engine).repair(records),
                            _ -> services.serves().test(spec.id()));
            if (!outcome.ran() || outcome.exitCode() != 0) {
                return false;
            }
            List<ObjectId> repaired = outcome.plan().writes().map(Change::id).toList();
            if (!repaired.isEmpty()) {
                services.drift().expect(tenant, tenant.records(watched));
                services.metrics().repaired(repaired.size());
                reporter.event(spec, false, "DriftRepaired", "Put back " + named(repaired));
            }
            return true;
        } catch (StowageException _) {
            return false;
        }
    }

    private static String named(List<ObjectId> objects) {
        return objects.stream().limit(NAMED).map(ObjectId::toString).collect(Collectors.joining(", "))
                + (objects.size() > NAMED ? " and " + (objects.size() - NAMED) + " more" : "");
    }
}
