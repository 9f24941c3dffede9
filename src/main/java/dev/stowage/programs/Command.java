package dev.stowage.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Limits;
import dev.stowage.manifest.StowageException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** One run of a program: an argument list, never a shell, with limits on its time and output. */
public final class Command {
    private static final int MOST_OUTPUT = 4 * Limits.FILE_BYTES;

    public record Result(int exitCode, String output, String errors) {
        public boolean failed() {
            return exitCode != 0;
        }
    }

    private final Path program;
    private final ProcessBuilder builder;
    private byte[] input = {};
    private Duration timeLimit = Duration.ofMinutes(5);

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
            if (!process.waitFor(timeLimit)) {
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
                byte[] bytes = stream.readNBytes(MOST_OUTPUT);
                if (stream.read() >= 0) {
                    process.destroyForcibly();
                    throw new StowageException(
                            program.getFileName() + " printed more than " + (MOST_OUTPUT >> 20) + " MiB", "");
                }
                return new String(bytes, UTF_8);
            }
        });
        Thread.ofPlatform().daemon().start(task);
        return task;
    }
}
