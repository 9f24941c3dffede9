package dev.stowage.check;

import static java.util.Objects.requireNonNull;

import dev.stowage.engine.Setup;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.read.Arguments;
import dev.stowage.source.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the state that {@code --from} names.
 *
 * @param mapped the folders of {@code --source}
 */
public record Earlier(State now, Map<String, Path> mapped, boolean offline) {
    /** Takes a file or folder, a git revision, or a version of a remote chart. Empty if no PATH existed then. */
    public Optional<State> at(String from) {
        List<Path> local = now.localPaths();
        Path given = Path.of(from).toAbsolutePath().normalize();
        if (Files.exists(given)) {
            return inFolder(given);
        }
        if (local.isEmpty() && now.isCharts()) {
            Arguments same = now.arguments();
            return Optional.of(new State(now.setup(), now.with(same.paths(), same.name(), same.valuesFiles(), from)));
        }
        Path root = local.isEmpty() ? Path.of("") : Sources.checkoutOf(local.getFirst());
        if (local.isEmpty() || !Files.exists(root.resolve(".git"))) {
            throw new StowageException(
                    "--from " + from + " is no file or folder, and PATH is not in a git checkout",
                    "Name the earlier file or folder.");
        }
        return moved(root, now.setup().sources().atRevision(root, from));
    }

    /** The folder is a copy of one that holds every PATH, or else stands for the only PATH itself. */
    private Optional<State> inFolder(Path given) {
        List<Path> local = now.localPaths().stream().map(Earlier::real).toList();
        Path first = local.isEmpty() ? given : local.getFirst();
        boolean isCopyOfChart = Files.exists(first.resolve("Chart.yaml")) && Files.exists(given.resolve("Chart.yaml"));
        Optional<Path> root = Stream.iterate(first.getParent(), Objects::nonNull, Path::getParent)
                .filter(above -> !local.isEmpty() && !isCopyOfChart && !above.equals(real(given)))
                .filter(above -> local.stream()
                        .allMatch(
                                path -> path.startsWith(above) && Files.exists(given.resolve(above.relativize(path)))))
                .findFirst();
        if (root.isPresent()) {
            return moved(root.get(), given);
        }
        if (now.arguments().paths().size() > 1) {
            throw new StowageException(
                    Origin.of(given), "it does not hold every PATH", "Name a copy of the folder that they are in.");
        }
        // Files beside PATH have their earlier forms beside the earlier PATH, as far up as the folders' names agree.
        Path newer = first;
        Path older = given;
        while (!newer.equals(older) && Objects.equals(newer.getFileName(), older.getFileName())) {
            newer = requireNonNull(newer.getParent());
            older = requireNonNull(older.getParent());
        }
        return Optional.of(state(List.of(given.toString()), newer, older));
    }

    private Optional<State> moved(Path newer, Path older) {
        List<String> paths = now.arguments().paths().stream()
                .flatMap(path -> now.localPaths().contains(Path.of(path))
                        ? Stream.of(counterpart(Path.of(path), newer, older))
                                .filter(Files::exists)
                                .map(Path::toString)
                        : Stream.of(path))
                .toList();
        return paths.isEmpty() ? Optional.empty() : Optional.of(state(paths, newer, older));
    }

    private State state(List<String> paths, Path newer, Path older) {
        // A vendored chart that git does not track is the same in both states.
        Map<String, Path> folders = new HashMap<>(mapped);
        folders.replaceAll((_, folder) -> Optional.of(counterpart(folder, newer, older))
                .filter(Files::exists)
                .orElse(folder));
        List<Path> values = now.arguments().valuesFiles().stream()
                .map(file -> Optional.of(counterpart(file, newer, older))
                        .filter(Files::exists)
                        .orElse(file))
                .toList();
        Setup setup = now.setup();
        Sources sources = new Sources(
                setup.programs(),
                setup.redactor(),
                new Sources.Options(
                        folders,
                        offline,
                        paths.stream().map(Path::of).filter(Files::exists).toList(),
                        true));
        return new State(
                now.with(sources),
                now.with(paths, now.arguments().name(), values, now.arguments().version()));
    }

    private static Path counterpart(Path path, Path newer, Path older) {
        return real(path).startsWith(newer) ? older.resolve(newer.relativize(real(path))) : path;
    }

    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException _) {
            return path.toAbsolutePath().normalize();
        }
    }
}
