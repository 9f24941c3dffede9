package dev.stowage.cli;

import java.util.function.Supplier;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** How a listing is shown. */
final class TableFlags {
    enum Format {
        TEXT,
        JSON
    }

    @Option(
            names = {"-o", "--output"},
            paramLabel = "text|json",
            description = "Default: text.")
    Format format = Format.TEXT;

    void show(Session session, JsonNode json, Supplier<String> text) {
        session.terminal
                .out()
                .print(session.redactor.redact(format == Format.JSON ? json.toPrettyString() + "\n" : text.get()));
    }
}
