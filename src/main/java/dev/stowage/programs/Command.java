package dev.stowage.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Limits;
import dev.stowage.manifest.StowageException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** One run of a program: an argument list, never a shell, with limits on its time and output. */
public final class Command {
    private static final Duration GLANCE = Duration.ofMillis(50);

    public record Result(int exitCode, String output, String errors) {
        public boolean failed() {
            return exitCode != 0;
        }
    }

    private final Path program;
    private final ProcessBuilder builder;
    private byte[] input = {};
    private Duration timeLimit = Duration.ofMinutes(5);
    private int mostOutput = 4 * Limits.FILE_BYTES;
    private long mostMemory = Long.MAX_VALUE;

    public Command(Path program, Map<String, String> environment) {
        this.program = program;
        builder = new ProcessBuilder(new ArrayList<>(List.of(program.toString())));
        builder.environment().clear();
        builder.environment().putAll(environment);
    }

    public Command args(String... arguments) {
        return args(List.of(arguments));
    }

    public Command args(List<String> arguments) {
        builder.command().addAll(arguments);
        return this;
    }

    public Command env(String name, String value) {
        builder.environment().put(name, value);
        return this;
    }

    public Command withoutEnv(String prefix) {
        builder.environment().keySet().removeIf(name -> name.startsWith(prefix));
        return this;
    }

    public Command in(Path folder) {
        builder.directory(folder.toFile());
        return this;
    }

    public Command input(byte[] bytes) {
        input = bytes;
        return this;
    }

    public Command timeLimit(Duration limit) {
        timeLimit = limit;
        return this;
    }

    /** In bytes. Memory is measured on Linux only. */
    Command sizeLimits(int output, long memory) {
        mostOutput = output;
        mostMemory = memory;
        return this;
    }

    /** Lets the program write to the user's standard error and, if interactive, read the terminal: for logging in. */
    public Command talkingToUser(boolean interactive) {
        builder.redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.redirectInput(interactive ? ProcessBuilder.Redirect.INHERIT : ProcessBuilder.Redirect.PIPE);
        return this;
    }

    /** Starts a server, which the caller must end. */
    public Process start(Path log) {
        builder.redirectErrorStream(true).redirectOutput(log.toFile());
        return start();
    }

    public Result run() {
        Process process = start();
        try {
            Future<String> output = drain(process, process.getInputStream());
            Future<String> errors = drain(process, process.getErrorStream());
            Thread.ofPlatform().daemon().start(() -> feed(process));
            if (!endsInTime(process)) {
                throw new StowageException(
                        program.getFileName() + " did not finish in " + timeLimit.toSeconds() + " s", "");
            }
            return new Result(process.exitValue(), Parallel.join(output), Parallel.join(errors));
        } catch (InterruptedException _) {
            throw StowageException.interrupted();
        } finally {
            if (process.isAlive()) {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
            }
        }
    }

    private boolean endsInTime(Process process) throws InterruptedException {
        if (mostMemory == Long.MAX_VALUE) {
            return process.waitFor(timeLimit);
        }
        long deadline = System.nanoTime() + timeLimit.toNanos();
        while (!process.waitFor(GLANCE) && System.nanoTime() - deadline < 0) {
            if (residentBytes(process) > mostMemory) {
                throw new StowageException(
                        program.getFileName() + " took more than " + (mostMemory >> 20) + " MiB of memory", "");
            }
        }
        return !process.isAlive();
    }

    private static long residentBytes(Process process) {
        try {
            return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                    .filter(line -> line.startsWith("VmRSS:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) << 10)
                    .sum();
        } catch (IOException _) {
            return 0; // It has just ended, or this is not Linux.
        }
    }

    private Process start() {
        try {
            return builder.start();
        } catch (IOException e) {
            throw StowageException.io("start " + program, e);
        }
    }

    private void feed(Process process) {
        try (OutputStream in = process.getOutputStream()) {
            in.write(input);
        } catch (IOException _) {
            // The program ended without reading; its exit code and errors say why.
        }
    }

    /** On a platform thread: reading a pipe would block a virtual thread's carrier. */
    private Future<String> drain(Process process, InputStream stream) {
        FutureTask<String> task = new FutureTask<>(() -> {
            try (stream) {
                byte[] bytes = stream.readNBytes(mostOutput);
                if (stream.read() >= 0) {
                    process.destroyForcibly();
                    throw new StowageException(
                            program.getFileName() + " printed more than " + (mostOutput >> 20) + " MiB", "");
                }
                return new String(bytes, UTF_8);
            }
        });
        Thread.ofPlatform().daemon().start(task);
        return task;
    }
}
