package dev.stowage.cli;

import java.time.Duration;
import picocli.CommandLine;

/** Reads a duration as Helm and kubectl write it. */
final class Durations {
    private Durations() {}

    static Duration parse(String text) {
        if (!text.matches("\\d{1,6}|(\\d{1,6}h)?(\\d{1,6}m)?(\\d{1,6}(\\.\\d{1,3})?s)?") || text.isEmpty()) {
            throw new CommandLine.TypeConversionException("'" + text + "' is not a duration such as 90s, 5m or 1h30m");
        }
        return Duration.parse("PT" + text + (text.matches("\\d+") ? "s" : ""));
    }
}
