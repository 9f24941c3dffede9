package dev.stowage.render;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Manifests;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Text;
import dev.stowage.programs.Lazy;
import dev.stowage.source.ChartFiles;
import dev.stowage.state.Surroundings;
import dev.stowage.unit.Content;
import dev.stowage.unit.Setting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What can be told from a chart's text without running it. It errs towards "might". */
final class ChartScan {
    private static final Pattern API_VERSIONS = Pattern.compile("APIVersions(?:\\.Has\\s+\\\\?\"([^\"\\\\]*)\\\\?\")?");
    private static final Pattern LOOKUP =
            Pattern.compile("[{(=|-]\\s*lookup\\s|\\b(if|range|with|not|and|or)\\s+lookup\\s");
    private static final Pattern CRDS_FOLDER = Pattern.compile("(charts/[^/]+/)*crds/.*");
    private static final Pattern KIND_LINE = Pattern.compile("(?m)^kind:[ \"']*(\\w+)");

    private final ChartFiles files;
    private final Set<String> asked = new HashSet<>();
    private final Map<String, String> templates = new HashMap<>();
    private final Map<String, Lazy<List<Manifest>>> crdFiles = new TreeMap<>();
    private boolean looksUp;
    private boolean readsRevision;
    private boolean templatesCrds;

    ChartScan(ChartFiles files) {
        this.files = files;
        Path folder = files.folder();
        try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                String name = folder.relativize(file).toString();
                if (isInCrds(name)) {
                    if (Manifests.isManifestFile(file)) {
                        crdFiles.put(name, new Lazy<>(() -> readCrds(file, name)));
                    }
                } else if (!name.endsWith(".md") && !name.endsWith(".json")) {
                    // Any file may be run through tpl. Bytes are enough to find ASCII words in.
                    note(name, Files.readString(file, ISO_8859_1));
                }
            }
        } catch (IOException e) {
            throw StowageException.io("read " + files.originOf(""), e);
        } catch (UncheckedIOException e) {
            throw StowageException.io("read " + files.originOf(""), requireNonNull(e.getCause()));
        }
    }

    static boolean isInCrds(String file) {
        return file.contains("crds/") && CRDS_FOLDER.matcher(file).matches();
    }

    private void note(String name, String text) {
        if (name.contains("templates/")) {
            templates.put(name, text);
            templatesCrds |= text.contains("kind: CustomResourceDefinition");
        }
        asked.addAll(askedIn(text));
        looksUp |= looksUpIn(text);
        readsRevision |= text.contains(".Revision");
    }

    private static boolean looksUpIn(String text) {
        return text.contains("lookup") && LOOKUP.matcher(text).find();
    }

    private static Set<String> askedIn(String text) {
        return !text.contains("APIVersions")
                ? Set.of()
                : API_VERSIONS
                        .matcher(text)
                        .results()
                        .map(match -> requireNonNullElse(match.group(1), Surroundings.ALL_GROUPS))
                        .collect(Collectors.toSet());
    }

    /** Values may hold templates too. */
    private static String valuesOf(Content.Chart chart) {
        return chart.values()
                + chart.settings().stream().map(Setting::expression).collect(Collectors.joining("\n"));
    }

    /** The arguments of its {@code APIVersions.Has} calls, with {@link Surroundings#ALL_GROUPS} for any that is computed. */
    Set<String> asked(Content.Chart chart) {
        Set<String> all = new HashSet<>(asked);
        all.addAll(askedIn(valuesOf(chart)));
        return all;
    }

    Set<String> groups(Content.Chart chart) {
        return asked(chart).stream()
                .map(api -> api.matches("v\\d\\w*(/.*)?") ? "" : api.replaceFirst("/.*", ""))
                .collect(Collectors.toSet());
    }

    boolean looksUp(Content.Chart chart) {
        return looksUp || looksUpIn(valuesOf(chart));
    }

    boolean readsRevision(Content.Chart chart) {
        return readsRevision || valuesOf(chart).contains(".Revision");
    }

    boolean hasNotes() {
        return templates.containsKey("templates/NOTES.txt");
    }

    boolean templatesCrds() {
        return templatesCrds;
    }

    /** The files of every {@code crds/} folder, of disabled sub-charts too. */
    Set<String> crdFiles() {
        return crdFiles.keySet();
    }

    Optional<List<Manifest>> crdsIn(String file) {
        return Optional.ofNullable(crdFiles.get(file)).map(Lazy::get);
    }

    private List<Manifest> readCrds(Path file, String name) {
        return Manifests.parse(Text.read(file), files.originOf(name)).stream()
                .map(object -> object.with(Hints.Flag.IN_CRDS_FOLDER))
                .toList();
    }

    /** The lines of a template at which each kind is written. Output cannot be traced back more exactly than that. */
    Map<String, List<Integer>> kindLines(String file) {
        String text = templates.getOrDefault(file, "");
        Map<String, List<Integer>> lines = new HashMap<>();
        int line = 1;
        int counted = 0;
        for (Matcher match = KIND_LINE.matcher(text); match.find(); counted = match.start()) {
            line += (int) text.substring(counted, match.start())
                    .chars()
                    .filter(c -> c == '\n')
                    .count();
            lines.computeIfAbsent(match.group(1), _ -> new ArrayList<>()).add(line);
        }
        return lines;
    }
}
