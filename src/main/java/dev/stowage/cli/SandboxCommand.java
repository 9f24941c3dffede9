package dev.stowage.cli;

import dev.stowage.programs.Program;
import dev.stowage.sandbox.Sandbox;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "sandbox",
        description = "Run a throwaway real API server, until interrupted. No pod runs in it.",
        footer = {"", "Example:", "  stowage sandbox --kube-version 1.31"})
final class SandboxCommand implements Callable<Integer> {
    private final Session session;

    @Option(names = "--kube-version", paramLabel = "VERSION", description = "Default: ${DEFAULT-VALUE}.")
    String kubeVersion = Program.DEFAULT_KUBERNETES;

    SandboxCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() {
        try (Sandbox sandbox = Sandbox.start(session.programs(false), Sandbox.Options.of(kubeVersion))) {
            session.terminal.out().println("export KUBECONFIG=" + sandbox.kubeconfig());
            session.say("The sandbox is ready. No pod runs in it, so apply with --no-wait. Press Ctrl-C to end it.");
            new CountDownLatch(1).await();
        } catch (InterruptedException _) {
            // That is how it ends.
        }
        return 0;
    }
}
