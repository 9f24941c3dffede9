package dev.stowage.cli;

import dev.stowage.engine.Outcome;
import dev.stowage.report.TextReport;
import picocli.CommandLine.Option;

/** How a result is shown. */
final class OutputFlags {
    enum Format {
        TEXT
    }

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "Default: text.")
    Format format = Format.TEXT;

    /** Returns the exit code. */
    int show(Session session, Outcome outcome) {
        session.terminal.out().print(TextReport.of(outcome, session.redactor));
        return outcome.exitCode();
    }
}
