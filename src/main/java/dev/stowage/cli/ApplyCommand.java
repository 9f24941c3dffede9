package dev.stowage.cli;

import dev.stowage.engine.Engine;
import dev.stowage.unit.Options;
import dev.stowage.unit.Project;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "apply",
        description = "Make the cluster match the source.",
        footer = {
            "",
            "Examples:",
            "  stowage apply stowage.yaml --wait",
            "  stowage apply ./chart -n app -f values.yaml",
            "  stowage apply stowage.yaml --context staging --context prod",
            "  terraform show -json plan | stowage apply - --crds only"
        })
final class ApplyCommand implements Callable<Integer> {
    private final Session session;

    @Mixin
    SourceFlags source = new SourceFlags();

    @Mixin
    OutputFlags output = new OutputFlags();

    @Mixin
    Consent consent = new Consent();

    @Option(
            names = "--expect",
            paramLabel = "DIGEST",
            description = "Apply only if the plan is still the one with this digest.")
    String expected = "";

    @Option(
            names = "--rollback-on-failure",
            description = "Roll a failed upgrade back, and delete what a failed install created. Implies --wait.")
    boolean rollBack;

    ApplyCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() {
        UnaryOperator<Options> more = options ->
                rollBack ? options.with(Options.Switch.ROLLBACK_ON_FAILURE).with(Options.Switch.WAIT) : options;
        if (source.cluster.isFleet()) {
            return new Fleet(session, source, more, output).apply(expected, consent);
        }
        Engine engine = source.engine(session, more);
        Project project = source.read(session, engine);
        return output.show(
                session,
                engine.apply(
                        current -> current.plan(current.render(project)).expecting(expected),
                        proposal -> consent.isGiven(session, proposal)));
    }
}
