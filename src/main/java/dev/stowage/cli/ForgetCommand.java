package dev.stowage.cli;

import dev.stowage.engine.Outcome;
import dev.stowage.unit.Options;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "forget",
        description = "Stop managing units. Their objects, and Helm's record, stay.",
        footer = {"", "Example:", "  stowage forget app -n app"})
final class ForgetCommand extends RevisionCommand {

    @Parameters(arity = "1..*", paramLabel = "UNIT", description = "NAME or NAMESPACE/NAME.")
    List<String> units = new ArrayList<>();

    ForgetCommand(Session session) {
        super(session);
    }

    @Override
    public Integer call() {
        Outcome outcome = apply(
                Options.DEFAULTS, revisions -> revisions.forget(revisions.find(units, cluster.namespace)), _ -> true);
        return output.show(session, outcome);
    }
}
