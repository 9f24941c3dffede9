package dev.stowage.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.apply.Event;
import dev.stowage.engine.Outcome;
import dev.stowage.engine.Setup;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Redactor;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Programs;
import dev.stowage.programs.Workspace;
import dev.stowage.report.Progress;
import dev.stowage.report.TextReport;
import dev.stowage.source.Sources;
import dev.stowage.unit.Options;
import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import picocli.CommandLine;

/** What one command has open. Closing it ends the sandbox and removes scratch files. */
final class Session implements AutoCloseable {
    final Terminal terminal;
    final Redactor redactor = new Redactor();
    private final Workspace workspace;
    private final Progress progress;
    private final Deque<Runnable> closers = new ArrayDeque<>();

    Session(Terminal terminal) {
        this.terminal = terminal;
        workspace = new Workspace(terminal.environment());
        closers.push(workspace::close);
        progress = new Progress(terminal.err(), redactor, isScreen(), hasColour());
    }

    private boolean isScreen() {
        return terminal.interactive() && !workspace.variable("TERM").equals("dumb");
    }

    boolean hasColour() {
        return workspace.variable("NO_COLOR").isEmpty()
                && (isScreen() || !workspace.variable("FORCE_COLOR").matches("0?"));
    }

    Programs programs(boolean offline) {
        return new Programs(workspace, !offline, this::say);
    }

    /** Runs when the command ends, before whatever was opened earlier is closed. */
    synchronized void atEnd(Runnable closer) {
        closers.push(closer);
    }

    /** Progress, on standard error. */
    void say(String line) {
        progress.say(line);
    }

    /** For commands that read no source. */
    Setup setup(ClusterFlags cluster, Options options) {
        Programs programs = programs(false);
        Sources sources = new Sources(programs, redactor, new Sources.Options(Map.of(), false, List.of(), false));
        return new Setup(programs, sources, cluster.target(this), options, redactor, "", List.of(), events());
    }

    Consumer<Event> events() {
        return progress;
    }

    /** Plain lines that name their cluster, for runs that share the screen. */
    Consumer<Event> events(String context) {
        PrintStream named = new PrintStream(terminal.err(), true, UTF_8) {
            @Override
            public void println(String line) {
                say(context + ": " + line);
            }
        };
        return new Progress(named, redactor, false, false);
    }

    int fail(Exception failure, CommandLine command) {
        progress.close();
        Finding finding = StowageException.findingOf(failure);
        terminal.err().print(TextReport.of(List.of(finding), redactor));
        if (!workspace.variable("STOWAGE_DEBUG").isEmpty()) {
            say(ExceptionUtils.getStackTrace(failure));
        }
        try {
            command.getMixins().values().stream()
                    .filter(OutputFlags.class::isInstance)
                    .forEach(output -> ((OutputFlags) output).showFailure(this, finding));
        } catch (StowageException unwritten) {
            say(unwritten.toFinding().message());
        }
        return Outcome.exitCode(List.of(finding));
    }

    @Override
    public synchronized void close() {
        Thread.interrupted();
        closers.forEach(Runnable::run);
    }
}
