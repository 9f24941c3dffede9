package dev.stowage.render;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Manifests;
import dev.stowage.manifest.Origin;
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
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What can be told from a chart's text without running it. It errs towards "might". */
final class ChartScan {
    private static final String LITERAL = "\\\\?\"([^\"\\\\]*)\\\\?\"";

    /** Any use of the field; with its argument if that is a literal, as in {@code Has "x"} and {@code has "x"}. */
    private static final Pattern API_VERSIONS = Pattern.compile("has\\s+" + LITERAL
            + "\\s+\\$?\\.Capabilities\\.APIVersions|[.\"]APIVersions(?:\\.Has\\s+" + LITERAL + ")?");

    private static final int WORTH_KEEPING = 4096;
    private static final Pattern LOOKUP =
            Pattern.compile("[{(=|-]\\s*lookup\\s|\\b(if|range|with|not|and|or)\\s+lookup\\s");
    private static final Pattern CRDS_FOLDER = Pattern.compile("(charts/[^/]+/)*crds/.*");
    private static final Pattern KIND_LINE = Pattern.compile("kind:[ \"']*(\\w+)");

    private final ChartFiles files;
    private final Set<String> asked = new HashSet<>();
    private final Map<String, String> templates = new HashMap<>();
    private final Map<String, Lazy<List<Manifest>>> crdFiles = new TreeMap<>();
    private final Map<String, List<Manifest>> parsed = new ConcurrentHashMap<>();
    private boolean looksUp;
    private boolean readsRevision;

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
        }
        asked.addAll(askedIn(text));
        looksUp |= looksUpIn(text);
        readsRevision |= text.contains(".Revision");
    }

    private static boolean looksUpIn(String text) {
        return near("lookup", text).anyMatch(part -> LOOKUP.matcher(part).find());
    }

    /** Each line that holds the word, with the lines around it. A pattern would take long over megabytes of CRDs. */
    private static Stream<String> near(String word, String text) {
        return IntStream.iterate(text.indexOf(word), at -> at >= 0, at -> text.indexOf(word, lineEnd(text, at)))
                .mapToObj(at -> text.substring(
                        text.lastIndexOf('\n', text.lastIndexOf('\n', at) - 1) + 1,
                        lineEnd(text, lineEnd(text, at) + 1)));
    }

    private static int lineEnd(String text, int from) {
        int end = text.indexOf('\n', from);
        return end < 0 ? text.length() : end;
    }

    private static Set<String> askedIn(String text) {
        return near("APIVersions", text)
                .flatMap(part -> API_VERSIONS.matcher(part).results())
                .map(match ->
                        requireNonNullElse(match.group(1), requireNonNullElse(match.group(2), Surroundings.ALL_GROUPS)))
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

    /** The files of every {@code crds/} folder, of disabled sub-charts too. */
    Set<String> crdFiles() {
        return crdFiles.keySet();
    }

    Optional<List<Manifest>> crdsIn(String file) {
        return Optional.ofNullable(crdFiles.get(file)).map(Lazy::get);
    }

    /** A chart that is rendered again mostly prints the same, and its CRDs take long to parse. */
    List<Manifest> parse(String printed, Origin origin) {
        List<Manifest> objects = parsed.get(printed);
        if (objects == null) {
            objects = Manifests.parse(printed, origin);
            if (printed.length() > WORTH_KEEPING && objects.stream().allMatch(Manifest::isCrd)) {
                parsed.put(printed, objects);
            }
        }
        return objects;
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
        Matcher match = KIND_LINE.matcher(text);
        for (int at = 0, line = 1; at < text.length(); at = lineEnd(text, at) + 1, line++) {
            if (text.charAt(at) == 'k' && match.region(at, text.length()).lookingAt()) {
                lines.computeIfAbsent(match.group(1), _ -> new ArrayList<>()).add(line);
            }
        }
        return lines;
    }
}
