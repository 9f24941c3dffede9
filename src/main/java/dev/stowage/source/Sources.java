package dev.stowage.source;

import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Redactor;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Programs;
import dev.stowage.programs.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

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

    private final Fetcher fetcher;
    private final Mappings mappings;
    private final List<Path> inputs;
    private final boolean preview;
    private final Map<List<String>, ChartFiles> charts = new ConcurrentHashMap<>();

    public Sources(Programs programs, Redactor redactor, Options options) {
        this(
                new Fetcher(
                        programs,
                        redactor,
                        new SourcePool(programs.workspace()).visit(Instant.MIN),
                        options.offline() ? Fetcher.Mode.OFFLINE : Fetcher.Mode.ONLINE,
                        List.of()),
                new Mappings(options.mapped()),
                options.inputs(),
                options.preview());
    }

    Sources(Fetcher fetcher, Mappings mappings, List<Path> inputs, boolean preview) {
        this.fetcher = fetcher;
        this.mappings = mappings;
        this.inputs = inputs;
        this.preview = preview;
    }

    /** The same run, opening what is at or under the credential's URL with it in place of the user's own. */
    public Sources with(Credential credential) {
        return new Sources(fetcher.with(credential), mappings, inputs, preview);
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
        requireReadable(path);
        return Files.isRegularFile(path)
                ? PackedChart.inFile(workspace(), path)
                : new FolderChart(this, path, List.of());
    }

    /** Whether this run is a tenant's, which may use nothing of the process's own. */
    public boolean isConfined() {
        return fetcher.isConfined();
    }

    /** In a confined run, refuses a path that lies in none of the run's checkouts. */
    public void requireReadable(Path path) {
        if (isConfined() && confinement(path).isEmpty()) {
            throw new StowageException("the path " + path + " leaves its repository", "Keep it inside.");
        }
    }

    /** In a confined run, the folder that nothing named from this path may leave. */
    public Optional<Path> confinement(Path path) {
        return isConfined() ? fetcher.visit().folderHolding(WorkingTree.real(path)) : Optional.empty();
    }

    /** The same for every spelling of one source's URL. */
    public static String keyOf(String url) {
        return Location.of(url).withoutVersion().key();
    }

    Workspace workspace() {
        return fetcher.workspace();
    }

    /**
     * A chart from a repository.
     *
     * @param repository an HTTP chart repository, an OCI one with or without {@code oci://}, or empty if {@code name} is
     *     a whole {@code oci://} URL, the URL of a {@code .tgz}, or {@code alias/chart}
     * @param version exact, a range, or empty for the latest
     */
    public ChartFiles chart(String repository, String name, String version) {
        return charts.computeIfAbsent(
                List.of(repository, name, version),
                _ -> new RemoteChart(() ->
                        RemoteChart.find(this, fetcher, mappings, repository.strip(), name.strip(), version.strip())));
    }

    /** A git repository with its submodules. */
    public Checkout git(String url, Ref ref) {
        return git(url, ref, true);
    }

    public Checkout git(String url, Ref ref, boolean submodules) {
        Location location = fetcher.admit(url);
        Optional<Path> mapped = mappings.exactly(location);
        if (mapped.isPresent()) {
            return new Checkout(mapped.get(), "");
        }
        Ref wanted = plain(ref);
        for (WorkingTree tree : inputs.stream()
                .flatMap(input -> WorkingTree.around(input).stream())
                .distinct()
                .toList()) {
            for (var remote : tree.remotes().entrySet()) {
                if (remote.getValue().key().equals(location.key())) {
                    // The checkout's spelling of the URL is the one that the user has credentials for.
                    Location reachable = fetcher.given(location).isPresent() ? location : remote.getValue();
                    var repository = new GitRepository(fetcher, reachable, Optional.of(tree));
                    return new OwnRemote(repository, tree, remote.getKey(), preview).checkout(wanted, submodules);
                }
            }
        }
        var repository = new GitRepository(fetcher, location, Optional.empty());
        return repository.checkout(repository.find(wanted), submodules);
    }

    /**
     * A path of a git checkout as it was at a revision. It may not exist. Among a run's inputs, it takes the working
     * tree's place for the checkout's own remote.
     */
    public Path atRevision(Path path, String revision) {
        requireReadable(path);
        WorkingTree tree = WorkingTree.around(path)
                .orElseThrow(() -> new StowageException(
                        Origin.of(path), "it is not in a git checkout, so it has no revision " + revision, ""));
        String commit;
        try (Git git = new Git(fetcher)) {
            commit = git.ask(tree.root(), "rev-parse", "-q", "--verify", "--end-of-options", revision + "^{commit}")
                    .orElseThrow(() -> new StowageException(
                            Origin.of(tree.root()),
                            "the checkout has no revision " + revision,
                            "Fetch it first. CI checkouts often hold one commit only."));
        }
        Location itself = Location.of(tree.root().toString());
        Path old = new GitRepository(fetcher, tree.origin().orElse(itself), Optional.of(tree)).copyOf(commit);
        tree.lendIdentityTo(old);
        return old.resolve(tree.root().relativize(WorkingTree.real(path)));
    }

    /** The files of an OCI artifact's first layer. Those of a chart start at its Chart.yaml. */
    public Checkout oci(String url, Ref ref) {
        return oci(url, ref, "");
    }

    /** Like the above, for the first layer of a media type. */
    public Checkout oci(String url, Ref ref, String mediaType) {
        Location named = fetcher.admit(url);
        Location location = named.withoutVersion();
        Ref wanted = !ref.text().isEmpty()
                ? ref
                : named.version().isEmpty() ? new Ref.Default() : new Ref.Named(named.version());
        return mappings.named(location, wanted.text())
                .map(folder -> new Checkout(
                        Files.isRegularFile(folder) ? localChart(folder).folder() : folder, ""))
                .orElseGet(() -> new OciRepository(fetcher, location).artifact(wanted, mediaType));
    }

    /** Recognises what needs no listing of refs to be understood. */
    private static Ref plain(Ref ref) {
        if (ref.text().isEmpty() || ref.equals(new Ref.Named("HEAD"))) {
            return new Ref.Default();
        }
        String id = ref.text().toLowerCase(Locale.ROOT);
        return ref instanceof Ref.Exact || (ref instanceof Ref.Named && GitRefs.isCommit(id)) ? new Ref.Exact(id) : ref;
    }
}
