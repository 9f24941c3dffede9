package dev.stowage.source;

import dev.stowage.manifest.Document;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Yaml;
import dev.stowage.programs.Lazy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * A chart that another declares.
 *
 * @param version exact, a range, or empty
 */
record Dependency(String name, String version, String repository, Supplier<Origin> origin) {

    /** From requirements.yaml, which Helm loads over the metadata, or else Chart.yaml. */
    static List<Dependency> declaredIn(Path chart) {
        return listed(chart, "requirements.yaml", "Chart.yaml");
    }

    /** The version to fetch: the locked one, if the chart has a lock that lists this dependency. */
    String versionLockedIn(Path chart) {
        if (Versions.isExact(version)) {
            return version;
        }
        List<Dependency> locked = listed(chart, "Chart.lock", "requirements.lock").stream()
                .filter(entry -> entry.name().equals(name))
                .toList();
        if (locked.isEmpty()) {
            return version;
        }
        return locked.stream()
                .map(Dependency::version)
                .filter(this::accepts)
                .findFirst()
                .orElseThrow(() -> new StowageException(
                        locked.getFirst().origin().get(),
                        name + " is locked at " + locked.getFirst().version() + ", but the chart asks for " + version,
                        "Run helm dependency update."));
    }

    boolean accepts(String candidate) {
        return version.isEmpty() || version.equals(candidate) || Versions.satisfies(candidate, version);
    }

    private static List<Dependency> listed(Path chart, String... files) {
        return Stream.of(files)
                .map(chart::resolve)
                .filter(Files::isRegularFile)
                .flatMap(file -> Yaml.documents(file).stream())
                .filter(document -> document.value().has("dependencies"))
                .findFirst()
                .map(Dependency::listed)
                .orElse(List.of());
    }

    private static List<Dependency> listed(Document document) {
        List<JsonNode> items = Json.items(document.value(), "dependencies");
        return IntStream.range(0, items.size())
                .mapToObj(i -> new Dependency(
                        Json.text(items.get(i), "name"),
                        Json.text(items.get(i), "version"),
                        Json.text(items.get(i), "repository"),
                        new Lazy<>(() -> document.originOf("dependencies", String.valueOf(i)))))
                .toList();
    }
}
