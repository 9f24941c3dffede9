package dev.stowage.source;

import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Redactor;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Lazy;
import dev.stowage.programs.Programs;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One run's access to sources. Each is resolved once, however many units and threads ask for it. */
public final class Sources {

    /**
     * How sources are found.
     *
     * @param mapped local folders by URL
     * @param inputs the paths the user named: the remotes of their checkouts map to the working trees
     * @param preview whether a working tree also stands in for its remote's default branch
     */
    public record Options(Map<String, Path> mapped, boolean offline, List<Path> inputs, boolean preview) {}

    private final Options options;

    public Sources(Programs programs, Redactor redactor, Options options) {
        this.options = options;
    }

    /** A chart in a folder or a {@code .tgz}. */
    public ChartFiles localChart(Path path) {
        Lazy<String> digest = new Lazy<>(() -> digestOf(path));
        return new ChartFiles() {
            @Override
            public String digest() {
                return digest.get();
            }

            @Override
            public Path folder() {
                return path;
            }

            @Override
            public Origin originOf(String file) {
                return Origin.of(path.resolve(file));
            }
        };
    }

    /**
     * A chart from a repository.
     *
     * @param repository an HTTP chart repository, an OCI one with or without {@code oci://}, or empty if {@code name} is
     *     a whole {@code oci://} URL, the URL of a {@code .tgz}, or {@code alias/chart}
     * @param version exact, a range, or empty for the latest
     */
    public ChartFiles chart(String repository, String name, String version) {
        return localChart(
                repository.isEmpty() ? mapped(name) : mapped(repository).resolve(name));
    }

    public Checkout git(String url, Ref ref) {
        return new Checkout(mapped(url), "");
    }

    public Checkout oci(String url, Ref ref) {
        return new Checkout(mapped(url), "");
    }

    private Path mapped(String url) {
        Path folder = options.mapped().get(url);
        if (folder == null) {
            throw new MissingSourceException(url, url);
        }
        return folder;
    }

    private static String digestOf(Path folder) {
        Digest digest = new Digest();
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                digest.add(folder.relativize(file).toString()).add(Files.readAllBytes(file));
            }
        } catch (IOException e) {
            throw StowageException.io("read " + folder, e);
        }
        return digest.finish();
    }
}
