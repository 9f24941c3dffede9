package dev.stowage.report;

import dev.stowage.manifest.Json;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The forms in which a report is written. */
public enum Format {
    TEXT(".txt"),
    JSON(".json"),
    MARKDOWN(".md"),
    SARIF(".sarif"),
    HTML(".html");

    private final String extension;

    Format(String extension) {
        this.extension = extension;
    }

    public static Optional<Format> ofFile(String name) {
        return Arrays.stream(values())
                .filter(format -> name.toLowerCase(Locale.ROOT).endsWith(format.extension))
                .findFirst();
    }

    public boolean showsOrder() {
        return this == JSON || this == HTML;
    }

    /** Only text has colour. */
    public String write(Report report, boolean colour) {
        return switch (this) {
            case TEXT -> TextReport.of(report, colour);
            case JSON -> Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(report) + "\n";
            case MARKDOWN -> MarkdownReport.of(report);
            case SARIF -> SarifReport.of(report);
            case HTML -> Page.of(report);
        };
    }
}
