package dev.stowage.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Public charts and repositories, kept beside the checkout. Tests that need them are skipped where they are absent. */
public final class Corpus {
    private static final Path ROOT =
            Path.of("../shared/corpus").toAbsolutePath().normalize();

    private Corpus() {}

    public static Path resolve(String path) {
        assumeTrue(Files.isDirectory(ROOT), "there is no corpus at " + ROOT);
        return ROOT.resolve(path);
    }
}
