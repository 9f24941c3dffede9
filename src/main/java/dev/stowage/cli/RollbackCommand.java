package dev.stowage.cli;

import dev.stowage.engine.Engine;
import dev.stowage.engine.Outcome;
import dev.stowage.engine.Revisions;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "rollback",
        description = "Go back to an earlier revision of a unit. CRDs stay as they are.",
        footer = {"", "Examples:", "  stowage rollback app -n app", "  stowage rollback app/app 3"})
final class RollbackCommand implements Callable<Integer> {
    private final Session session;

    @Parameters(index = "0", paramLabel = "UNIT", description = "NAME or NAMESPACE/NAME.")
    String unit = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "REVISION",
            description = "Default: the last good one before the latest.")
    int revision;

    @Mixin
    ClusterFlags cluster = new ClusterFlags();

    @Mixin
    ChangeFlags change = new ChangeFlags();

    @Mixin
    OutputFlags output = new OutputFlags();

    @Mixin
    Consent consent = new Consent();

    RollbackCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() {
        Outcome outcome = new Engine(session.setup(cluster, change.options()))
                .apply(
                        engine -> new Revisions(engine)
                                .rollback(new Revisions(engine).find(unit, cluster.namespace), revision),
                        proposal -> consent.isGiven(session, proposal));
        return output.show(session, outcome);
    }
}
