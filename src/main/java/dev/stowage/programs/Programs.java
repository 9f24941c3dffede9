package dev.stowage.programs;

import dev.stowage.manifest.StowageException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds the programs a run needs, and installs missing ones once. Nothing is looked for until it is used. */
public final class Programs {
    private static final int TENANT_OUTPUT = 32 << 20;
    private static final long TENANT_MEMORY = 768L << 20;

    private final Workspace workspace;
    private final Installer installer;
    private final Programs finder;
    private final boolean mayInstall;
    private final Map<String, Lazy<Path>> found;

    /** Tells {@code progress} when an installation starts. */
    public Programs(Workspace workspace, boolean mayInstall, Consumer<String> progress) {
        this.workspace = workspace;
        this.mayInstall = mayInstall;
        this.installer = new Installer(workspace, progress);
        this.found = new ConcurrentHashMap<>();
        this.finder = this;
    }

    private Programs(Workspace workspace, Programs finder) {
        this.workspace = workspace;
        this.mayInstall = finder.mayInstall;
        this.installer = finder.installer;
        this.found = finder.found;
        this.finder = finder;
    }

    /** The same programs for one run of a tenant, which see none of this process's credentials. Close its workspace after the run. */
    public Programs forTenant() {
        return new Programs(new Workspace(workspace.tenantEnvironment()), finder);
    }

    public boolean areForTenant() {
        return !finder.equals(this);
    }

    public Workspace workspace() {
        return workspace;
    }

    /** False in a run that may fetch nothing. */
    boolean mayFetch() {
        return mayInstall;
    }

    public Command command(Program program) {
        Command command = new Command(path(program), workspace.environment());
        return areForTenant() ? command.sizeLimits(TENANT_OUTPUT, TENANT_MEMORY) : command;
    }

    public Path path(Program program) {
        return found.compute(
                        program.name() + program.accepted(),
                        (_, known) ->
                                known == null || known.hasFailed() ? new Lazy<>(() -> finder.locate(program)) : known)
                .get();
    }

    /** A program that is used in whatever version the user has, and never installed. */
    public Optional<Path> onPath(String name) {
        return candidates(finder.workspace, name).findFirst();
    }

    static Stream<Path> candidates(Workspace workspace, String name) {
        return Stream.of("STOWAGE_PROGRAMS", "PATH", "KUBEBUILDER_ASSETS")
                .flatMap(variable -> Arrays.stream(workspace.variable(variable).split(File.pathSeparator)))
                .filter(folder -> !folder.isEmpty())
                .map(folder -> Path.of(folder, name).toAbsolutePath())
                .filter(file -> Files.isExecutable(file) && !Files.isDirectory(file));
    }

    private Path locate(Program program) {
        return candidates(workspace, program.name())
                .filter(file -> isAccepted(program, file))
                .findFirst()
                .or(() -> installer.installed(program))
                .orElseGet(() -> {
                    if (!mayInstall) {
                        throw new StowageException(
                                "no suitable " + program.name() + " was found, and none may be fetched"
                                        + onPath(program.name())
                                                .map(other -> " (" + other + " is another version)")
                                                .orElse(""),
                                "Put " + program.condaPackage() + " on PATH, or run once without --offline.");
                    }
                    return installer.install(program);
                });
    }

    private boolean isAccepted(Program program, Path file) {
        try {
            String version = new Command(file, workspace.environment())
                    .args(program.versionArguments())
                    .timeLimit(Duration.ofSeconds(30))
                    .run()
                    .output();
            return program.accepted().matcher(version).find();
        } catch (StowageException e) {
            if (Thread.currentThread().isInterrupted()) {
                throw e;
            }
            return false; // built for another machine, or a link to something that is gone
        }
    }
}
