package dev.stowage.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Templates added to a linked copy of a chart, for two things that {@code helm template} lacks: it always renders
 * revision 1, and it prints no notes.
 */
final class Probes {
    static final String NOTES = "templates/stowage-notes.yaml";

    /** Helm renders the deepest paths first, and all templates share one Release. */
    private static final String FIRST = "templates/" + "z/".repeat(24) + "stowage-revision.yaml";

    private Probes() {}

    /** The folder to give to Helm. */
    static Path add(Path chart, Supplier<Path> scratch, int revision, boolean notes) {
        if (revision <= 1 && !notes) {
            return chart;
        }
        Path copy = scratch.get().resolve("chart");
        try {
            linkEntries(chart, copy, "templates");
            linkEntries(chart.resolve("templates"), copy.resolve("templates"), "z");
        } catch (IOException e) {
            throw StowageException.io("prepare " + chart, e);
        }
        if (revision > 1) {
            Workspace.write(
                    copy.resolve(FIRST), ("{{- $_ := set .Release \"Revision\" " + revision + " -}}").getBytes(UTF_8));
        }
        if (notes) {
            Workspace.write(
                    copy.resolve(NOTES),
                    "notes: {{ include (print .Template.BasePath \"/NOTES.txt\") . | toJson }}".getBytes(UTF_8));
        }
        return copy;
    }

    /** Links what a folder holds. The folders on the way to a probe are made anew, so nothing is written through a link. */
    private static void linkEntries(Path from, Path to, String except) throws IOException {
        Workspace.createPrivate(to);
        if (!Files.isDirectory(from)) {
            return;
        }
        try (Stream<Path> entries = Files.list(from)) {
            for (Path entry : entries.toList()) {
                String name = String.valueOf(entry.getFileName());
                if (!name.equals(except)) {
                    Files.createSymbolicLink(to.resolve(name), entry.toAbsolutePath());
                } else if (name.equals("z")) {
                    linkEntries(entry, to.resolve(name), except);
                }
            }
        }
    }
}
