package dev.stowage.engine;

import dev.stowage.cluster.Cluster;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.StowageException;
import dev.stowage.unit.Project;

/** A project that pins its cluster was aimed at another. */
final class WrongCluster extends StowageException {
    WrongCluster(Project project, Cluster cluster) {
        super(
                project.name() + " is for the cluster " + project.cluster() + ", not " + cluster.context() + " at "
                        + cluster.server(),
                "Choose that cluster with --context.");
    }

    @Override
    public Finding toFinding() {
        Finding plain = super.toFinding();
        return Finding.refusal("wrong-cluster", plain.message()).remedy(plain.remedy());
    }
}
