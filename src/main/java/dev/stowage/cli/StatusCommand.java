package dev.stowage.cli;

import dev.stowage.engine.Engine;
import dev.stowage.engine.Revisions;
import dev.stowage.engine.Setup;
import dev.stowage.engine.UnitStatus;
import dev.stowage.report.StatusReport;
import dev.stowage.unit.Options;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "status",
        aliases = "list",
        description = "Show each unit's revision, health and drift.",
        footer = {"", "Examples:", "  stowage status", "  stowage status app -n app -o json"})
final class StatusCommand implements Callable<Integer> {
    private final Session session;

    @Parameters(
            arity = "0..1",
            paramLabel = "UNIT",
            description = "NAME or NAMESPACE/NAME. Default: all, or all in -n.")
    String unit = "";

    @Mixin
    ClusterFlags cluster = new ClusterFlags();

    @Mixin
    TableFlags table = new TableFlags();

    @Option(names = "--detailed-exitcode", description = "Exit with 2 if anything has drifted or is not ready.")
    boolean detailed;

    StatusCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() {
        Setup setup = session.setup(cluster, Options.DEFAULTS);
        Revisions revisions = new Revisions(new Engine(setup));
        List<UnitStatus> units = UnitStatus.of(
                setup,
                unit.isEmpty() ? revisions.all(cluster.namespace) : List.of(revisions.find(unit, cluster.namespace)));
        table.show(session, StatusReport.json(units), () -> StatusReport.text(units, !unit.isEmpty()));
        return detailed
                        && units.stream()
                                .anyMatch(status -> !status.drifted().isEmpty()
                                        || !status.unhealthy().isEmpty())
                ? 2
                : 0;
    }
}
