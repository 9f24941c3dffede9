package dev.stowage.render;

import static java.util.Objects.requireNonNullElse;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Yaml;
import dev.stowage.state.HelmHooks;
import dev.stowage.unit.Content;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Splits what {@code helm template} printed into objects, each with the file it came from. */
record HelmOutput(List<Manifest> objects, String notes) {
    private static final String SOURCE = "---\n# Source: ";

    static HelmOutput parse(String text, Content.Chart chart, ChartScan scan) {
        Map<String, List<String>> bodies = new LinkedHashMap<>();
        for (int at = text.indexOf(SOURCE); at >= 0; ) {
            int lineEnd = text.indexOf('\n', at + SOURCE.length());
            int next = text.indexOf("\n" + SOURCE, lineEnd);
            String source = text.substring(at + SOURCE.length(), lineEnd);
            bodies.computeIfAbsent(source.substring(source.indexOf('/') + 1), _ -> new ArrayList<>())
                    .add(text.substring(lineEnd + 1, next < 0 ? text.length() : next + 1));
            at = next < 0 ? -1 : next + 1;
        }
        List<String> notes = requireNonNullElse(bodies.remove(Probes.NOTES), List.of(""));
        List<Manifest> objects = new ArrayList<>();
        bodies.keySet().stream()
                .sorted(Comparator.comparing((String file) -> !ChartScan.isInCrds(file))
                        .thenComparing(file -> file))
                .forEach(file -> objects.addAll(scan.crdsIn(file)
                        .orElseGet(() -> objectsOf(file, bodies.getOrDefault(file, List.of()), chart, scan))));
        return new HelmOutput(
                objects, Json.text(Yaml.map(notes.getFirst(), chart.files().originOf(Probes.NOTES)), "notes"));
    }

    private static List<Manifest> objectsOf(String file, List<String> bodies, Content.Chart chart, ChartScan scan) {
        Origin origin = chart.files().originOf(file);
        Map<String, List<Integer>> lines = scan.kindLines(file);
        Map<String, Integer> seen = new HashMap<>();
        List<Manifest> objects = new ArrayList<>();
        for (String body : bodies) {
            for (Manifest object : parse(body, origin, scan)) {
                List<Integer> written = lines.getOrDefault(object.kind().name(), List.of(0));
                int index = seen.merge(object.kind().name(), 1, Integer::sum) - 1;
                Manifest placed =
                        new Manifest(object.body(), origin.atLine(written.get(Math.min(index, written.size() - 1))));
                objects.add(ChartScan.isInCrds(file) ? placed.with(Hints.Flag.IN_CRDS_FOLDER) : HelmHooks.read(placed));
            }
        }
        return objects;
    }

    private static List<Manifest> parse(String body, Origin origin, ChartScan scan) {
        try {
            return scan.parse(body, origin);
        } catch (StowageException e) {
            Finding fault = e.toFinding();
            int line = requireNonNullElse(fault.origin(), origin).line();
            throw new StowageException(
                    origin, "at line " + line + " of its output: " + fault.message(), fault.remedy());
        }
    }
}
