package dev.stowage.read.terraform;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifests;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Yaml;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * The values that a chart's CRDs may depend on, found by reading its templates. It errs towards "may": a template that
 * it cannot follow depends on every value.
 */
final class CrdInputs {
    private static final Pattern ACTION = Pattern.compile("\\{\\{(.*?)}}", Pattern.DOTALL);
    private static final Pattern DEFINE = Pattern.compile("(?=\\{\\{-?\\s*define\\s+\"([^\"]*)\")");
    private static final Pattern CALL = Pattern.compile("\\b(?:include|template)\\s+(?:\"([^\"]*)\"|\\S)");
    private static final Pattern VALUE = Pattern.compile("\\bValues\\b((?:\\.\\w+)*+)");
    private static final Pattern CRD = Pattern.compile("\\bkind\"?:\\s*[\"']?CustomResourceDefinition\\b");
    private static final Pattern TPL = Pattern.compile("\\btpl\\b");

    private final Map<String, List<String>> definitions = new HashMap<>();
    /** Dotted paths, each relative to the chart or sub-chart that reads it. The empty one stands for all. */
    private final Set<String> paths = new HashSet<>();
    /** The keys under which sub-charts find their values. */
    private final Set<String> subCharts = new HashSet<>();

    CrdInputs(Path chart) {
        Deque<String> open = new ArrayDeque<>();
        var _ = scan(chart, open);
        Set<String> called = new HashSet<>();
        while (!open.isEmpty()) {
            for (String action : ACTION.matcher(open.remove())
                    .results()
                    .map(found -> found.group(1))
                    .toList()) {
                VALUE.matcher(action)
                        .results()
                        .forEach(value -> paths.add(value.group(1).replaceFirst("^\\.", "")));
                for (MatchResult call : CALL.matcher(action).results().toList()) {
                    if (call.group(1) == null) {
                        paths.add("");
                    } else if (called.add(call.group(1))) {
                        open.addAll(definitions.getOrDefault(call.group(1), List.of()));
                    }
                }
                if (TPL.matcher(action).find()) {
                    paths.add("");
                }
            }
        }
    }

    /** Takes a key in the syntax of {@code --set}, or an empty one to ask about any value at all. */
    boolean mayInclude(String key) {
        String dotted = key.replaceAll("\\[\\d+]", "");
        if (paths.stream().anyMatch(path -> covers(path, dotted) || covers(dotted, path))) {
            return true;
        }
        return subCharts.stream()
                .anyMatch(name -> covers(name, dotted)
                        && mayInclude(dotted.substring(Math.min(dotted.length(), name.length() + 1))));
    }

    private static boolean covers(String outer, String inner) {
        return outer.isEmpty() || inner.equals(outer) || inner.startsWith(outer + ".");
    }

    /** Collects the templates that can give a CRD, and says whether this chart or one below it has any. */
    private boolean scan(Path chart, Deque<String> templates) {
        int before = templates.size();
        boolean inFiles = false;
        List<String> readingFiles = new ArrayList<>();
        for (Path file : filesUnder(chart)) {
            String top = chart.relativize(file).getName(0).toString();
            if (top.equals("templates")) {
                String text = textOf(file);
                for (String part : DEFINE.split(text, -1)) {
                    DEFINE.matcher(part)
                            .results()
                            .forEach(name -> definitions
                                    .computeIfAbsent(name.group(1), _ -> new ArrayList<>())
                                    .add(part));
                }
                if (CRD.matcher(text).find()) {
                    templates.add(text);
                    if (DEFINE.matcher(text).find()
                            && String.valueOf(file.getFileName()).startsWith("_")) {
                        paths.add(""); // Whether a helper's CRD appears is up to its callers.
                    }
                } else if (text.contains(".Files")) {
                    readingFiles.add(text);
                }
            } else if (!top.equals("charts") && !top.equals("values.yaml") && Manifests.isManifestFile(file)) {
                inFiles = inFiles || CRD.matcher(textOf(file)).find();
            }
        }
        if (inFiles) {
            templates.addAll(readingFiles);
        }
        boolean found = templates.size() > before || Files.isDirectory(chart.resolve("crds"));
        for (Path subChart : foldersIn(chart.resolve("charts"))) {
            if (scan(subChart, templates)) {
                found = true;
                learnSwitches(chart, Json.text(Yaml.map(subChart.resolve("Chart.yaml")), "name"));
            }
        }
        return found;
    }

    private void learnSwitches(Path parent, String subChart) {
        subCharts.add(subChart);
        Stream.of("Chart.yaml", "requirements.yaml")
                .map(parent::resolve)
                .filter(Files::exists)
                .flatMap(file -> Json.items(Yaml.map(file), "dependencies").stream())
                .filter(dependency -> Json.text(dependency, "name").equals(subChart))
                .forEach(dependency -> {
                    subCharts.add(Json.textOr(subChart, dependency, "alias"));
                    Stream.of(Json.text(dependency, "condition").split(","))
                            .map(String::strip)
                            .filter(path -> !path.isEmpty())
                            .forEach(paths::add);
                    Json.texts(dependency, "tags").forEach(tag -> paths.add("tags." + tag));
                });
    }

    private static Collection<Path> filesUnder(Path folder) {
        return FileUtils.listFiles(folder.toFile(), null, true).stream()
                .map(File::toPath)
                .toList();
    }

    private static List<Path> foldersIn(Path folder) {
        return Stream.ofNullable(folder.toFile().listFiles())
                .flatMap(Stream::of)
                .map(File::toPath)
                .filter(entry -> Files.exists(entry.resolve("Chart.yaml")))
                .toList();
    }

    private static String textOf(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw StowageException.io("read " + file, e);
        }
    }
}
