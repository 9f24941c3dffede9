package dev.stowage.programs;

import dev.stowage.manifest.StowageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.file.PathUtils;

/** The folders a run may write to, all private to the user: a lasting cache, and scratch that ends with the run. */
public final class Workspace implements AutoCloseable {
    private final Map<String, String> environment;
    private final Lazy<Path> scratch = new Lazy<>(Workspace::createScratch);
    private final AtomicInteger scratchFolders = new AtomicInteger();

    /** Takes the variables that Stowage and the programs it starts will see. */
    public Workspace(Map<String, String> environment) {
        this.environment = Map.copyOf(environment);
    }

    public Map<String, String> environment() {
        return environment;
    }

    /** The variables under which a program finds none of this process's credentials, and git reads no local path. */
    public Map<String, String> tenantEnvironment() {
        Map<String, String> bare = new HashMap<>(environment);
        bare.keySet()
                .removeIf(name -> !name.matches("(?i)PATH|TMPDIR|(https?|no)_proxy|SSL_CERT_(FILE|DIR)|GIT_EXEC_PATH"));
        bare.put("XDG_STATE_HOME", state().toString());
        bare.put("HOME", "/nonexistent");
        bare.put("STOWAGE_CACHE", cacheRoot().toString());
        bare.put("GIT_CONFIG_NOSYSTEM", "1");
        bare.put("GIT_TERMINAL_PROMPT", "0");
        bare.put("GIT_ALLOW_PROTOCOL", "https:http:git");
        return bare;
    }

    /** Empty if unset. */
    public String variable(String name) {
        return environment.getOrDefault(name, "");
    }

    public Path home() {
        return Path.of(variable("HOME").isEmpty() ? System.getProperty("user.home") : variable("HOME"));
    }

    /** Where the user's programs keep what must outlast a cache. */
    public Path state() {
        return variable("XDG_STATE_HOME").isEmpty()
                ? home().resolve(".local/state")
                : Path.of(variable("XDG_STATE_HOME"));
    }

    /** Stowage's folder in the user's cache, wherever {@code STOWAGE_CACHE} points. */
    Path userCache() {
        String xdg = variable("XDG_CACHE_HOME");
        return (xdg.isEmpty() ? home().resolve(".cache") : Path.of(xdg)).resolve("stowage");
    }

    /** A folder of the cache, created if absent. Anything in it may be deleted between runs. */
    public Path cache(String name) {
        return createPrivate(cacheRoot().resolve(name));
    }

    private Path cacheRoot() {
        String moved = variable("STOWAGE_CACHE");
        return (moved.isEmpty() ? userCache() : Path.of(moved)).toAbsolutePath();
    }

    /** A new empty folder. */
    public Path scratch(String purpose) {
        return createPrivate(scratch.get().resolve(purpose + "-" + scratchFolders.incrementAndGet()));
    }

    public static Path createPrivate(Path folder) {
        try {
            return Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } catch (IOException e) {
            throw StowageException.io("create " + folder, e);
        }
    }

    /** Writes a file, and the folders above it, for the user's eyes only. */
    public static Path write(Path file, byte[] content) {
        try {
            createPrivate(file.toAbsolutePath().resolve("..").normalize());
            Files.deleteIfExists(file);
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            return Files.write(file, content);
        } catch (IOException e) {
            throw StowageException.io("write " + file, e);
        }
    }

    /** Deletes a folder with all in it. Links are removed, not followed. */
    public static void delete(Path folder) {
        try {
            if (Files.exists(folder)) {
                PathUtils.deleteDirectory(folder);
            }
        } catch (IOException e) {
            throw StowageException.io("delete " + folder, e);
        }
    }

    private static Path createScratch() {
        try {
            return Files.createTempDirectory("stowage-").toRealPath();
        } catch (IOException e) {
            throw StowageException.io("create a temporary folder", e);
        }
    }

    @Override
    public void close() {
        if (scratch.isComputed()) {
            delete(scratch.get());
        }
    }
}
