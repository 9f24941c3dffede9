package dev.stowage.cli;

import dev.stowage.engine.Engine;
import dev.stowage.engine.Revisions;
import dev.stowage.report.StatusReport;
import dev.stowage.state.UnitRecord;
import dev.stowage.unit.Options;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "history",
        description = "List a unit's last ten revisions.",
        footer = {"", "Example:", "  stowage history app -n app"})
final class HistoryCommand implements Callable<Integer> {
    private final Session session;

    @Parameters(paramLabel = "UNIT", description = "NAME or NAMESPACE/NAME.")
    String unit = "";

    @Mixin
    ClusterFlags cluster = new ClusterFlags();

    @Mixin
    TableFlags table = new TableFlags();

    HistoryCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() {
        Revisions revisions = new Revisions(new Engine(session.setup(cluster, Options.DEFAULTS)));
        List<UnitRecord.Summary> history = revisions.history(revisions.find(unit, cluster.namespace));
        table.show(session, StatusReport.historyJson(history), () -> StatusReport.historyText(history));
        return 0;
    }
}
