package dev.stowage.cli;

import dev.stowage.engine.Outcome;
import dev.stowage.manifest.Finding;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "delete",
        aliases = "uninstall",
        description = "Uninstall units. CRDs, volumes and objects with a keep mark stay.",
        footer = {"", "Examples:", "  stowage delete app -n app", "  stowage delete app/app --yes --delete-crds"})
final class DeleteCommand extends RevisionCommand {

    @Parameters(arity = "1..*", paramLabel = "UNIT", description = "NAME or NAMESPACE/NAME.")
    List<String> units = new ArrayList<>();

    @Mixin
    ChangeFlags change = new ChangeFlags();

    DeleteCommand(Session session) {
        super(session);
    }

    @Override
    public Integer call() {
        boolean mayAct = consent.yes || session.terminal.interactive();
        Outcome outcome = apply(
                change.options(),
                revisions -> revisions.delete(revisions.find(units, cluster.namespace)),
                proposal -> mayAct && consent.isGiven(session, proposal));
        return output.show(
                session,
                mayAct
                        ? outcome
                        : outcome.with(List.of(Finding.error("unconfirmed", "nothing was deleted")
                                .evidence(outcome.plan().pruned().stream()
                                        .sorted()
                                        .map(id -> id + " would be deleted")
                                        .toList())
                                .remedy("Pass --yes to go ahead."))));
    }
}
