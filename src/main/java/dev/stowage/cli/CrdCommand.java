package dev.stowage.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "crd", description = "Compare, list and migrate CRDs.")
final class CrdCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    CommandSpec spec;

    private CrdCommand() {}

    static CommandLine of(Session session) {
        return new CommandLine(new CrdCommand())
                .addSubcommand(new CrdDiffCommand(session))
                .addSubcommand(new CrdStatusCommand(session))
                .addSubcommand(new CrdMigrateCommand(session));
    }

    @Override
    public Integer call() {
        throw new ParameterException(spec.commandLine(), "expected diff, status or migrate");
    }
}
