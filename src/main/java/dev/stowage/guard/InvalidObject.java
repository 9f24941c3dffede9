package dev.stowage.guard;

import dev.stowage.cluster.ApiException;
import dev.stowage.crd.OwnObjects;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.plan.Change;
import dev.stowage.plan.Plan;
import dev.stowage.plan.UnitPlan;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** An object that its schema, as it will be after the run, rejects or would trim. */
final class InvalidObject implements Rule {
    static final String ID = "invalid-object";

    private final Map<Kind, Crd> changing = new HashMap<>();
    private final Plan plan;

    InvalidObject(Plan plan) {
        this.plan = plan;
        plan.writes()
                .filter(write -> write.manifest().isCrd() && (write.live() == null || write.crd() != null))
                .map(write -> new Crd(write.manifest().body()))
                .forEach(crd -> changing.put(crd.kind(), crd));
    }

    @Override
    public Stream<Finding> judge(UnitPlan unit) {
        return unit.writes().stream().flatMap(this::judge);
    }

    private Stream<Finding> judge(Change.Write write) {
        Manifest object = write.manifest();
        Crd crd = changing.get(object.kind());
        if (crd != null && crd.servedVersions().contains(object.version())) {
            return OwnObjects.judge(crd, object, write.live(), plan.apis().minorVersion()).stream();
        }
        ApiException rejection = write.rejection();
        return rejection == null || !rejection.isInvalid() || write.action() == Change.Action.RECREATE
                ? Stream.empty()
                : Stream.of(Finding.refusal(ID, "the API server rejects it")
                        .about(object)
                        .evidence(rejection.causes())
                        .remedy("Correct the object."));
    }
}
