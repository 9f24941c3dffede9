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

    /** Returns the exit code. */
    int show(Session session, Outcome outcome) {
        boolean order = format.showsOrder() || files.values().stream().anyMatch(Format::showsOrder);
        show(session, Reports.of(command.name(), outcome, session.redactor, order));
        return outcome.exitCode();
    }

    void show(Session session, Report report) {
        shown = true;
        session.terminal.out().print(format.write(report, session.hasColour()));
        if (format != Format.TEXT) {
            // Standard output is probably a file, and whoever reads the log should learn why the command failed.
            session.terminal.err().print(TextReport.of(report.blocking(), session.hasColour()));
        }
        save(report);
    }

    /** For a failure that the session has told on standard error. */
    void showFailure(Session session, Finding failure) {
        if (!shown) {
            Report report = Reports.of(command.name(), List.of(failure), session.redactor);
            if (format != Format.TEXT) {
                session.terminal.out().print(format.write(report, false));
            }
            save(report);
        }
    }

    private void save(Report report) {
        files.forEach((file, kind) -> {
            try {
                Files.write(file, kind.write(report, false).getBytes(UTF_8));
            } catch (IOException e) {
                throw StowageException.io("write " + file, e);
            }
        });
    }
}
