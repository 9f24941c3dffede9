package dev.stowage.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.engine.Outcome;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.StowageException;
import dev.stowage.report.Format;
import dev.stowage.report.Report;
import dev.stowage.report.Reports;
import dev.stowage.report.TextReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** How a result is shown. */
final class OutputFlags {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "text, json, markdown, sarif or html. Default: text.")
    Format format = Format.TEXT;

    @SuppressWarnings("NullAway.Init") // picocli sets it
    @Spec(Spec.Target.MIXEE)
    CommandLine.Model.CommandSpec command;

    private final Map<Path, Format> files = new LinkedHashMap<>();
    private boolean shown;

    /** A file that cannot be written is found out before the run, not after it. */
    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Also write the result to a .txt, .json, .md, .sarif or .html file. May be repeated.")
    void addFiles(List<Path> given) {
        for (Path file : given) {
            if (!Files.isDirectory(file.toAbsolutePath().resolveSibling("")) || Files.isDirectory(file)) {
                throw misuse(file + " is not a file in an existing folder");
            }
            files.put(
                    file,
                    Format.ofFile(file.toString())
                            .orElseThrow(() -> misuse(file + " must end in .txt, .json, .md, .sarif or .html")));
        }
    }

    private CommandLine.ParameterException misuse(String problem) {
        return new CommandLine.ParameterException(command.commandLine(), "--report " + problem);
    }

    Report report(Session session, Outcome outcome) {
        boolean order = format.showsOrder() || files.values().stream().anyMatch(Format::showsOrder);
        return Reports.of(command.name(), outcome, session.redactor, order);
    }

    Report report(Session session, Finding failure) {
        return Reports.of(command.name(), List.of(failure), session.redactor);
    }

    /** Returns the exit code. */
    int show(Session session, Outcome outcome) {
        show(session, report(session, outcome));
        return outcome.exitCode();
    }

    void show(Session session, Report report) {
        show(session, (kind, colour) -> kind.write(report, colour), report.blocking());
    }

    /** {@code result} gives the text in a format, with or without colour. */
    void show(Session session, BiFunction<Format, Boolean, String> result, List<Report.Problem> blocking) {
        shown = true;
        session.terminal.out().print(result.apply(format, session.hasColour()));
        if (format != Format.TEXT) {
            // Standard output is probably a file, and whoever reads the log should learn why the command failed.
            session.terminal.err().print(TextReport.of(blocking, session.hasColour()));
        }
        save(kind -> result.apply(kind, false));
    }

    /** For a failure that the session has told on standard error. */
    void showFailure(Session session, Finding failure) {
        if (!shown) {
            Report report = report(session, failure);
            if (format != Format.TEXT) {
                session.terminal.out().print(format.write(report, false));
            }
            save(kind -> kind.write(report, false));
        }
    }

    private void save(Function<Format, String> result) {
        files.forEach((file, kind) -> {
            try {
                Files.write(file, result.apply(kind).getBytes(UTF_8));
            } catch (IOException e) {
                throw StowageException.io("write " + file, e);
            }
        });
    }
}
