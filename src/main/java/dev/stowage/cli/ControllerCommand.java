package dev.stowage.cli;

import dev.stowage.controller.Controller;
import dev.stowage.controller.Settings;
import dev.stowage.manifest.StowageException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "controller",
        description = "Keep the cluster's Projects applied, until interrupted.",
        footer = {
            "",
            "It is meant to run in a cluster. Install it there with:",
            "  stowage apply deploy/chart --name stowage -n stowage-system"
        })
final class ControllerCommand implements Callable<Integer> {
    private final Session session;

    @Mixin
    ClusterFlags cluster = new ClusterFlags();

    @Option(
            names = "--watch-namespace",
            paramLabel = "NAME",
            split = ",",
            description = "Serve only the Projects of these namespaces.")
    List<String> watched = new ArrayList<>();

    @Option(
            names = "--address",
            paramLabel = "IP",
            description = "Where probes, metrics and push hooks are served. Default: ${DEFAULT-VALUE}.")
    String address = "127.0.0.1";

    @Option(names = "--port", paramLabel = "PORT", description = "Default: ${DEFAULT-VALUE}.")
    int port = 8080;

    @Option(names = "--hook-secret-file", paramLabel = "FILE", description = "The key that push hooks are signed with.")
    @Nullable
    Path hookSecret;

    @Option(
            names = "--workers",
            paramLabel = "N",
            description = "Projects planned or applied at once. Default: ${DEFAULT-VALUE}.")
    int workers = 16;

    @Option(
            names = "--render-timeout",
            paramLabel = "DURATION",
            description = "The time one render may take. Default: 2m.")
    Duration renderTimeout = Duration.ofMinutes(2);

    @Option(
            names = "--render-size",
            paramLabel = "MIB",
            description = "The YAML and JSON one render may parse. Default: ${DEFAULT-VALUE}.")
    int renderSize = 128;

    ControllerCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() {
        if (workers < 1 || renderSize < 1 || port < 0 || port > 65_535) {
            throw new StowageException("--workers, --render-size or --port is out of range", "Give a positive number.");
        }
        String home =
                cluster.namespace.isEmpty() ? cluster.target(session).cluster().defaultNamespace() : cluster.namespace;
        Settings settings = new Settings(
                home,
                Set.copyOf(watched),
                new InetSocketAddress(address, port),
                workers,
                renderTimeout,
                renderSize,
                hookSecret);
        try (Controller controller = new Controller(
                settings, () -> cluster.config(session), session.programs(false), session.terminal.err()::println)) {
            controller.start();
            new CountDownLatch(1).await();
        } catch (InterruptedException _) {
            // That is how it ends.
        }
        return 0;
    }
}
