package dev.stowage.source;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Suggestions;
import dev.stowage.manifest.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The folders that {@code --source} puts in place of URLs, however a URL is spelt. */
final class Mappings {
    private final Map<String, Path> folders = new HashMap<>();

    Mappings(Map<String, Path> mapped) {
        mapped.forEach((url, folder) -> {
            Location location = Location.of(url);
            if (!Files.exists(folder)) {
                throw new StowageException(
                        "--source maps " + location + " to " + folder + ", which does not exist", "Name a folder.");
            }
            folders.put(location.withoutVersion().key(), folder.toAbsolutePath().normalize());
        });
    }

    Optional<Path> exactly(Location location) {
        return Optional.ofNullable(folders.get(location.key()));
    }

    /** The folder mapped to the chart or artifact itself, else the one of its name in a mapped repository. */
    Optional<Path> named(Location chart, String version) {
        String key = chart.key();
        return exactly(chart).or(() -> {
            for (int slash = key.lastIndexOf('/'); slash > 0; slash = key.lastIndexOf('/', slash - 1)) {
                Path repository = folders.get(key.substring(0, slash));
                if (repository != null) {
                    return Optional.of(within(repository, chart.lastPart(), version));
                }
            }
            return Optional.empty();
        });
    }

    /** A folder of just the chart's name serves every version for which there is no NAME-VERSION beside it. */
    private static Path within(Path repository, String name, String version) {
        List<String> entries = list(repository);
        Map<String, String> versions = new HashMap<>();
        for (String entry : entries) {
            if (entry.startsWith(name + "-")
                    && (entry.endsWith(".tgz") || Files.isDirectory(repository.resolve(entry)))) {
                versions.put(entry.substring(name.length() + 1).replaceFirst("\\.tgz$", ""), entry);
            }
        }
        Optional<String> plain = Optional.of(name).filter(entries::contains);
        return plain.filter(_ -> !Versions.isExact(version))
                .or(() -> Versions.best(versions.keySet(), version).map(versions::get))
                .or(() -> plain)
                .map(repository::resolve)
                .or(() -> Optional.of(repository).filter(folder -> isChartNamed(folder, name)))
                .orElseThrow(() -> new StowageException(
                        Origin.of(repository),
                        ("the folder mapped with --source holds no " + name + " " + version).strip(),
                        Suggestions.didYouMean(name, entries) + "Put it there as " + name + "/, " + name
                                + "-VERSION/ or " + name + "-VERSION.tgz."));
    }

    private static boolean isChartNamed(Path folder, String name) {
        Path metadata = folder.resolve("Chart.yaml");
        return Files.isRegularFile(metadata)
                && Json.text(Yaml.map(metadata), "name").equals(name);
    }

    private static List<String> list(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.map(entry -> folder.relativize(entry).toString())
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw StowageException.io("list " + Origin.of(folder), e);
        }
    }
}
