package dev.stowage.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.programs.Workspace;
import java.nio.file.Path;

/** Lays out input files. */
public final class Tree {
    private Tree() {}

    /** Replaces the folder with these files, given as a name, its content, the next name and so on. */
    public static Path lay(Path folder, String... namesAndContents) {
        Workspace.delete(folder);
        Workspace.createPrivate(folder);
        return add(folder, namesAndContents);
    }

    public static Path add(Path folder, String... namesAndContents) {
        for (int i = 0; i < namesAndContents.length; i += 2) {
            Workspace.write(folder.resolve(namesAndContents[i]), namesAndContents[i + 1].getBytes(UTF_8));
        }
        return folder;
    }

    /** Like {@link #lay}, with a Chart.yaml named after the folder. */
    public static Path chart(Path folder, String version, String... namesAndContents) {
        String metadata = "apiVersion: v2\nname: %s\nversion: %s\n".formatted(folder.getFileName(), version);
        return add(lay(folder, "Chart.yaml", metadata), namesAndContents);
    }
}
