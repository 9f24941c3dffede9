package dev.stowage.cli;

import dev.stowage.engine.Engine;
import dev.stowage.engine.Outcome;
import dev.stowage.engine.Revisions;
import dev.stowage.unit.Options;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "forget",
        description = "Stop managing units. Their objects, and Helm's record, stay.",
        footer = {"", "Example:", "  stowage forget app -n app"})
final class ForgetCommand implements Callable<Integer> {
    private final Session session;

    @Parameters(arity = "1..*", paramLabel = "UNIT", description = "NAME or NAMESPACE/NAME.")
    List<String> units = new ArrayList<>();

    @Mixin
    ClusterFlags cluster = new ClusterFlags();

    @Mixin
    OutputFlags output = new OutputFlags();

    @Mixin
    Consent consent = new Consent();

    ForgetCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() {
        Outcome outcome = new Engine(session.setup(cluster, Options.DEFAULTS))
                .apply(
                        engine -> new Revisions(engine).forget(new Revisions(engine).find(units, cluster.namespace)),
                        _ -> true);
        return output.show(session, outcome);
    }
}
