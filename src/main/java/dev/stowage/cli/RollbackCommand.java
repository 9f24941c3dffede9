package dev.stowage.cli;

import dev.stowage.engine.Outcome;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "rollback",
        description = "Go back to an earlier revision of a unit. CRDs stay as they are.",
        footer = {"", "Examples:", "  stowage rollback app -n app", "  stowage rollback app/app 3"})
final class RollbackCommand extends RevisionCommand {

    @Parameters(index = "0", paramLabel = "UNIT", description = "NAME or NAMESPACE/NAME.")
    String unit = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "REVISION",
            description = "Default: the last good one before the latest.")
    int revision;

    @Mixin
    ChangeFlags change = new ChangeFlags();

    RollbackCommand(Session session) {
        super(session);
    }

    @Override
    public Integer call() {
        Outcome outcome = apply(
                change.options(),
                revisions -> revisions.rollback(revisions.find(unit, cluster.namespace), revision),
                proposal -> consent.isGiven(session, proposal));
        return output.show(session, outcome);
    }
}
