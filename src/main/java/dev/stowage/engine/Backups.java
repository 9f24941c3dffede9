package dev.stowage.engine;

import dev.stowage.programs.Workspace;
import java.nio.file.Path;

/** Where objects are saved before an allowed loss. Not in the cache, which may be deleted at any time. */
public final class Backups {
    private Backups() {}

    public static Path folder(Workspace workspace) {
        return workspace.state().resolve("stowage/backups");
    }
}
