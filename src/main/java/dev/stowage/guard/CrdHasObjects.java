package dev.stowage.guard;

import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Resource;
import dev.stowage.crd.CrdRemoval;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Kind;
import dev.stowage.plan.Plan;
import dev.stowage.plan.UnitPlan;
import java.util.stream.Stream;

/** Deleting a CRD deletes every object of its kind. */
record CrdHasObjects(Plan plan, Cluster cluster) implements Rule {
    @Override
    public Stream<Finding> judge(UnitPlan unit) {
        return unit.prunes().stream()
                .filter(prune -> prune.id().kind().equals(Kind.CRD))
                .flatMap(prune -> cluster.find(Resource.CRDS, prune.id()).stream())
                .flatMap(live -> CrdRemoval.check(cluster, new Crd(live), plan.pruned()).stream());
    }
}
