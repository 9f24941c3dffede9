package dev.stowage.programs;

import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Manifests;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the real kustomize. */
public final class Kustomize {
    private final Programs programs;

    public Kustomize(Programs programs) {
        this.programs = programs;
    }

    /** The folder's kustomization file, under any of the names that kustomize accepts. */
    public static Optional<Path> fileIn(Path folder) {
        return Stream.of("kustomization.yaml", "kustomization.yml", "Kustomization")
                .map(folder::resolve)
                .filter(Files::isRegularFile)
                .findFirst();
    }

    public List<Manifest> build(Path folder) {
        Origin origin = Origin.of(fileIn(folder).orElse(folder));
        Command.Result result = programs.command(Program.KUSTOMIZE)
                .args("build", folder.toAbsolutePath().toString())
                .run();
        if (result.failed()) {
            throw new StowageException(
                    origin, "kustomize failed: " + result.errors().strip(), "");
        }
        return Manifests.parse(result.output(), origin);
    }
}
