package dev.stowage.read.kluctl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jgit.ignore.IgnoreNode;

/** The {@code .templateignore} files of one repository, which have the syntax of {@code .gitignore}. */
final class TemplateIgnore {
    private final Path root;
    private final Map<Path, Optional<Rules>> byFolder = new HashMap<>();

    /** A class of its own, so that the library is loaded only for a project that has such a file. */
    private static final class Rules {
        private final IgnoreNode rules = new IgnoreNode();

        Rules(Path file) {
            try {
                rules.parse(new ByteArrayInputStream(Text.read(file).getBytes(UTF_8)));
            } catch (IOException e) {
                throw StowageException.io("read " + Origin.of(file), e);
            }
        }

        /** A rule for a folder covers what is in it, unless a rule for something deeper decides. */
        Optional<Boolean> verdict(Path file) {
            for (Path path = file; path != null; path = path.getParent()) {
                Boolean ignored = rules.checkIgnored(path.toString(), !path.equals(file));
                if (ignored != null) {
                    return Optional.of(ignored);
                }
            }
            return Optional.empty();
        }
    }

    TemplateIgnore(Path root) {
        this.root = root;
    }

    boolean covers(Path file) {
        for (Path folder = file.getParent(); folder != null && folder.startsWith(root); folder = folder.getParent()) {
            Path relative = folder.relativize(file);
            Optional<Boolean> verdict =
                    byFolder.computeIfAbsent(folder, TemplateIgnore::rulesIn).flatMap(rules -> rules.verdict(relative));
            if (verdict.isPresent()) {
                return verdict.get();
            }
        }
        return false;
    }

    private static Optional<Rules> rulesIn(Path folder) {
        Path file = folder.resolve(".templateignore");
        return Files.isRegularFile(file) ? Optional.of(new Rules(file)) : Optional.empty();
    }
}
