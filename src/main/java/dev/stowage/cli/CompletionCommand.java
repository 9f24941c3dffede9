package dev.stowage.cli;

import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "completion",
        description = "Print a script that completes commands and flags in your shell.",
        footer = {"", "Example, for ~/.bashrc:", "  source <(stowage completion bash)"})
final class CompletionCommand implements Callable<Integer> {
    enum Shell {
        BASH,
        ZSH
    }

    private final Session session;
    private final Supplier<CommandLine> everyCommand;

    @Parameters(paramLabel = "bash|zsh", description = "Your shell.")
    Shell shell = Shell.BASH;

    CompletionCommand(Session session, Supplier<CommandLine> everyCommand) {
        this.session = session;
        this.everyCommand = everyCommand;
    }

    /** One script serves both shells. */
    @Override
    public Integer call() {
        session.terminal.out().print(AutoComplete.bash("stowage", everyCommand.get()));
        return 0;
    }
}
