package dev.stowage.crd;

import dev.stowage.cluster.Cluster;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.StowageException;
import java.util.List;
import java.util.Set;

/** Deleting a CRD deletes all its objects, whoever made them, so only an empty one may go. */
public final class CrdRemoval {
    private static final String RULE = "crd-has-objects";

    private CrdRemoval() {}

    /** The objects that the run deletes anyway do not count. */
    public static List<Finding> check(Cluster cluster, Crd live, Set<ObjectId> deleted) {
        ObjectId crd = new ObjectId(Kind.CRD, "", live.name());
        Instances instances = Instances.of(cluster.patient(CrdPlanner.PATIENCE), live);
        Tally others = new Tally();
        try {
            instances.eachMetadata(object -> {
                if (!deleted.contains(instances.id(object))) {
                    others.add(instances.id(object), List.of());
                }
            });
        } catch (StowageException e) {
            return List.of(Finding.refusal(RULE, "its objects cannot be listed, so it cannot be shown to be empty")
                    .about(crd)
                    .evidence(List.of(e.toFinding().message()))
                    .remedy(Verdict.remedy(e)));
        }
        return others.count() == 0
                ? List.of()
                : List.of(Finding.refusal(RULE, "deleting it would delete " + Lines.objects(others.count()) + " too")
                        .about(crd)
                        .evidence(others.evidence())
                        .remedy("Delete them first, or leave out --delete-crds to keep the CRD."));
    }
}
