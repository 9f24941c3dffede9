package dev.stowage.crd;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Manifest;
import dev.stowage.state.Stamp;
import java.util.List;

/** Asks the server about a CRD that a later step will apply. */
final class Rehearsal {
    private Rehearsal() {}

    /** Only the faults of its versions: the steps in between put the rest right. A user who may not try learns nothing. */
    static List<String> faults(Manifest crd, Cluster cluster) {
        try {
            cluster.bytes(Request.apply(Resource.CRDS.path("", crd.name()), crd.body(), Stamp.MANAGER)
                    .dryRun()
                    .metadataOnly());
            return List.of();
        } catch (ApiException e) {
            return e.isInvalid()
                    ? e.causes().stream()
                            .filter(cause -> cause.startsWith("spec.versions") || cause.startsWith("spec.validation"))
                            .toList()
                    : List.of();
        }
    }
}
