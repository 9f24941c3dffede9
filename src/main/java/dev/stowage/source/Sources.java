package dev.stowage.source;

import dev.stowage.manifest.Redactor;
import dev.stowage.programs.Programs;
import dev.stowage.programs.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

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
    private final Programs programs;

    public Sources(Programs programs, Redactor redactor, Options options) {
        this.options = options;
        this.programs = programs;
    }

    /** A name for a local folder that is the same on every machine, if it lies in a checkout that has a remote. */
    public static String describe(Path path) {
        Path real = WorkingTree.real(path);
        return WorkingTree.around(real)
                .flatMap(tree -> tree.origin()
                        .map(remote -> remote.key()
                                + (real.equals(tree.root())
                                        ? ""
                                        : "//" + tree.root().relativize(real))))
                .orElse(real.toString());
    }

    /** The root of the git working tree around a path; else the path itself, or its folder if it is a file. */
    public static Path checkoutOf(Path path) {
        Path real = WorkingTree.real(path);
        return WorkingTree.around(real)
                .map(WorkingTree::root)
                .orElse(
                        Files.isDirectory(real)
                                ? real
                                : real.resolveSibling(".").normalize());
    }

    /** A chart in a folder or a {@code .tgz}. */
    public ChartFiles localChart(Path path) {
        return Files.isRegularFile(path)
                ? PackedChart.inFile(workspace(), path)
                : new FolderChart(this, path, List.of());
    }

    void requireReadable(Path path) {}

    Workspace workspace() {
        return programs.workspace();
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
}
