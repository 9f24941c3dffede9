package dev.stowage.source;

import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The files of a repository or artifact. Read only.
 *
 * @param revision the commit or digest; empty for a folder that may hold uncommitted changes
 */
public record Checkout(Path root, String revision) {

    /** A path that a definition names, from {@code base} or, if it starts with a slash, the root. It cannot leave. */
    public Path resolve(Path base, String path, Origin namedAt) {
        Path resolved = (path.startsWith("/") ? root : base)
                .resolve(path.replaceFirst("^/+", ""))
                .toAbsolutePath()
                .normalize();
        try {
            if (!resolved.startsWith(root.toAbsolutePath().normalize())
                    || (Files.exists(resolved) && !resolved.toRealPath().startsWith(root.toRealPath()))) {
                throw new StowageException(namedAt, "the path " + path + " leaves its repository", "Keep it inside.");
            }
        } catch (IOException e) {
            throw StowageException.io("read " + resolved, e);
        }
        return resolved;
    }

    public Path resolve(String path, Origin namedAt) {
        return resolve(root, path, namedAt);
    }
}
