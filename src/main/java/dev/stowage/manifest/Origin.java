package dev.stowage.manifest;

import java.nio.file.Path;

/**
 * Where something was written.
 *
 * @param line counted from 1; 0 if unknown
 */
public record Origin(String file, int line) {
    private static final Path WORKING_FOLDER = Path.of("").toAbsolutePath();

    /** Names files under the working folder as the user would type them. */
    public static Origin of(Path file, int line) {
        Path absolute = file.toAbsolutePath().normalize();
        boolean below = absolute.startsWith(WORKING_FOLDER) && !absolute.equals(WORKING_FOLDER);
        return new Origin((below ? WORKING_FOLDER.relativize(absolute) : absolute).toString(), line);
    }

    public static Origin of(Path file) {
        return of(file, 0);
    }

    public Origin atLine(int other) {
        return new Origin(file, other);
    }

    @Override
    public String toString() {
        return line > 0 ? file + ":" + line : file;
    }
}
