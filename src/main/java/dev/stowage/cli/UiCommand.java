package dev.stowage.cli;

import dev.stowage.manifest.StowageException;
import dev.stowage.ui.UiServer;
import dev.stowage.ui.Views;
import dev.stowage.unit.Options;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "ui",
        description = "Serve a read-only, live page of what is installed, until interrupted.",
        footer = {"", "Examples:", "  stowage ui", "  stowage ui --context prod -n team-a --port 7420"})
final class UiCommand implements Callable<Integer> {
    private final Session session;

    @Mixin
    ClusterFlags cluster = new ClusterFlags();

    @Option(names = "--port", paramLabel = "PORT", description = "On 127.0.0.1. Default: any free one.")
    int port;

    UiCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() {
        if (port < 0 || port > 65_535) {
            throw new StowageException("there is no port " + port, "Give one from 1 to 65535.");
        }
        try (UiServer server =
                new UiServer(new Views(session.setup(cluster, Options.DEFAULTS), cluster.namespace), port)) {
            session.terminal.out().println(server.url());
            session.say("Open that address in a browser. Press Ctrl-C to end it.");
            new CountDownLatch(1).await();
        } catch (InterruptedException _) {
            // That is how it ends.
        }
        return 0;
    }
}
