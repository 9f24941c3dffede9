package dev.stowage.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.manifest.Text;
import dev.stowage.programs.Command;
import dev.stowage.programs.Parallel;
import dev.stowage.programs.Workspace;
import dev.stowage.sandbox.Sandbox;
import dev.stowage.testing.Cli;
import dev.stowage.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.IntStream;

/** Runs {@code ./stowage} against a fresh API server of its own, each time with an empty cache, and prints a table's rows. */
final class Stopwatch implements AutoCloseable {
    private static final int REPEATS = 5;

    private record Reading(double seconds, long mebibytes) {}

    private final Sandbox sandbox = Sandbox.start(TestCluster.PROGRAMS, Sandbox.Options.of(TestCluster.KUBE_VERSION));
    private final String input;
    private final Path folder;

    Stopwatch(String input, Path folder) {
        this.input = input;
        this.folder = folder;
    }

    /** For a command that changes the cluster. */
    void once(String what, Object... arguments) {
        print(what, measure(arguments));
    }

    /** Prints the median. */
    void repeatedly(String what, Object... arguments) {
        print(
                what,
                IntStream.range(0, REPEATS)
                        .mapToObj(_ -> measure(arguments))
                        .sorted(Comparator.comparing(Reading::seconds))
                        .toList()
                        .get(REPEATS / 2));
    }

    private void print(String what, Reading reading) {
        System.out.printf("|%s|%s|%.2f s|%d MiB|%n", input, what, reading.seconds(), reading.mebibytes());
    }

    private Reading measure(Object... arguments) {
        Path log = folder.resolve("output.log");
        Workspace.delete(folder.resolve("cache"));
        Command command = new Command(
                        Path.of("stowage").toAbsolutePath(),
                        Cli.environment(Map.of(
                                "KUBECONFIG",
                                sandbox.kubeconfig().toString(),
                                "STOWAGE_CACHE",
                                folder.resolve("cache").toString())))
                .args(Arrays.stream(arguments).map(String::valueOf).toList());
        long start = System.nanoTime();
        Process process = command.start(log);
        long peak = 0;
        for (; process.isAlive(); Parallel.sleep(10)) {
            peak = Math.max(peak, residentKibibytes(process));
        }
        Reading reading = new Reading((System.nanoTime() - start) / 1e9, peak >> 10);
        assertThat(process.exitValue()).as(() -> Text.read(log)).isZero();
        return reading;
    }

    private static long residentKibibytes(Process process) {
        try {
            return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                    .filter(line -> line.startsWith("VmHWM"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException _) {
            return 0; // it has just ended
        }
    }

    @Override
    public void close() {
        sandbox.close();
    }
}
