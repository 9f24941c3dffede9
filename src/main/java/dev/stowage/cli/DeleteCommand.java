package dev.stowage.cli;

import dev.stowage.engine.Engine;
import dev.stowage.engine.Outcome;
import dev.stowage.engine.Revisions;
import dev.stowage.manifest.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "delete",
        aliases = "uninstall",
        description = "Uninstall units. CRDs, volumes and objects with a keep mark stay.",
        footer = {"", "Examples:", "  stowage delete app -n app", "  stowage delete app/app --yes --delete-crds"})
final class DeleteCommand implements Callable<Integer> {
    private final Session session;

    @Parameters(arity = "1..*", paramLabel = "UNIT", description = "NAME or NAMESPACE/NAME.")
    List<String> units = new ArrayList<>();

    @Mixin
    ClusterFlags cluster = new ClusterFlags();

    @Mixin
    ChangeFlags change = new ChangeFlags();

    @Mixin
    OutputFlags output = new OutputFlags();

    @Mixin
    Consent consent = new Consent();

    DeleteCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() {
        boolean mayAct = consent.yes || session.terminal.interactive();
        Outcome outcome = new Engine(session.setup(cluster, change.options()))
                .apply(
                        engine -> new Revisions(engine).delete(new Revisions(engine).find(units, cluster.namespace)),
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
