package dev.stowage.controller;

import dev.stowage.manifest.Json;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.Consumer;
import tools.jackson.databind.node.ObjectNode;

/** One JSON object a line. Texts must already be redacted. */
final class Log {
    private final Consumer<String> lines;

    Log(Consumer<String> lines) {
        this.lines = lines;
    }

    /** The details are names and values in turn. */
    void info(String message, String... details) {
        write("info", message, details);
    }

    void warn(String message, String... details) {
        write("warning", message, details);
    }

    private void write(String level, String message, String... details) {
        ObjectNode line = Json.object()
                .put("time", Instant.now().truncatedTo(ChronoUnit.MILLIS).toString())
                .put("level", level)
                .put("message", message);
        for (int i = 0; i < details.length; i += 2) {
            line.put(details[i], details[i + 1]);
        }
        lines.accept(line.toString());
    }
}
