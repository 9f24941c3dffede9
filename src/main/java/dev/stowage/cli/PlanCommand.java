package dev.stowage.cli;

import dev.stowage.engine.Engine;
import dev.stowage.engine.Outcome;
import dev.stowage.engine.Proposal;
import dev.stowage.unit.Options;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "plan",
        aliases = "diff",
        description = "Show what apply would change. Writes nothing.",
        footer = {
            "",
            "Examples:",
            "  stowage plan stowage.yaml",
            "  stowage plan ./chart -n app -o markdown --detailed-exitcode"
        })
final class PlanCommand implements Callable<Integer> {
    private final Session session;

    @Mixin
    SourceFlags source = new SourceFlags();

    @Mixin
    OutputFlags output = new OutputFlags();

    @Option(names = "--detailed-exitcode", description = "Exit with 2 if there are changes.")
    boolean detailed;

    PlanCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() {
        UnaryOperator<Options> preview = options -> options.with(Options.Switch.PREVIEW);
        if (source.cluster.isFleet()) {
            return new Fleet(session, source, preview, output).showPlans(detailed);
        }
        Engine engine = source.engine(session, preview);
        Proposal proposal = engine.plan(engine.render(source.read(session, engine)));
        int code = output.show(session, Outcome.of(proposal));
        return code == 0 && detailed && proposal.plan().changesAnything() ? 2 : code;
    }
}
