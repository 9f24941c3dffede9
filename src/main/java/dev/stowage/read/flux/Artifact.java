package dev.stowage.read.flux;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.read.gitops.Folders;
import dev.stowage.source.Checkout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The files that a Flux source offers.
 *
 * @param ignored the files under the checkout's root that the source leaves out
 * @param originals for an artifact made of copies, where each came from
 */
record Artifact(Checkout checkout, Predicate<Path> ignored, Map<Path, Path> originals) {

    Path root() {
        return Folders.root(checkout);
    }

    /** All files below a folder that belong to the artifact. */
    List<Path> files(Path folder) {
        return Folders.walk(folder, _ -> true).stream()
                .filter(file -> Files.isRegularFile(file) && !ignored.test(file))
                .toList();
    }

    /** Runs a build, and makes what it says of files point at the repository instead of at the copies. */
    List<Manifest> traced(Supplier<List<Manifest>> build) {
        if (originals.isEmpty()) {
            return build.get();
        }
        try {
            return build.get().stream()
                    .map(object -> new Manifest(object.body(), originOf(object.origin()), object.hints()))
                    .toList();
        } catch (StowageException e) {
            Finding failure = e.toFinding();
            Origin origin = failure.origin();
            throw origin == null
                            || !originals.containsKey(Path.of(origin.file()).toAbsolutePath())
                    ? e
                    : new StowageException(
                            originOf(origin), failure.message().replace(root() + "/", ""), failure.remedy());
        }
    }

    Origin originOf(Origin inArtifact) {
        Path original = originals.get(Path.of(inArtifact.file()).toAbsolutePath());
        return original == null ? inArtifact : Origin.of(original, inArtifact.line());
    }
}
