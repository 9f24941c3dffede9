package dev.stowage.cli;

import dev.stowage.cluster.Cluster;
import dev.stowage.crd.CrdStatus;
import dev.stowage.crd.LiveCrds;
import dev.stowage.programs.Parallel;
import dev.stowage.report.CrdStatusReport;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "status",
        description = "List each CRD's owner, versions, object count and pending migration.",
        footer = {"", "Examples:", "  stowage crd status", "  stowage crd status cert-manager.io -o json"})
final class CrdStatusCommand implements Callable<Integer> {
    private final Session session;

    @Parameters(paramLabel = "CRD", description = "A CRD's name or group. Default: all.")
    List<String> names = new ArrayList<>();

    @Mixin
    ClusterFlags flags = new ClusterFlags();

    @Mixin
    TableFlags table = new TableFlags();

    CrdStatusCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() {
        Cluster cluster = flags.target(session).cluster();
        List<CrdStatus> crds =
                Parallel.map(LiveCrds.called(cluster, names), Cluster.WIDTH, crd -> CrdStatus.of(cluster, crd));
        table.show(session, CrdStatusReport.json(crds), () -> CrdStatusReport.text(crds));
        return 0;
    }
}
