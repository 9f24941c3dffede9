package dev.stowage.read.gitops;

import dev.stowage.manifest.Text;
import dev.stowage.source.Checkout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.eclipse.jgit.ignore.FastIgnoreRule;

/**
 * Files in the syntax of {@code .gitignore}, at any depth of a source; the nearest decides. Unlike in git, a rule can
 * bring back a file from a folder that an earlier rule left out.
 */
public final class IgnoreFiles {
    private final Checkout checkout;
    private final String name;
    private final Map<Path, List<FastIgnoreRule>> byFolder = new ConcurrentHashMap<>();

    public IgnoreFiles(Checkout checkout, String name) {
        this.checkout = checkout;
        this.name = name;
    }

    /** Whether the file is ignored; empty if no rule matches it. */
    public Optional<Boolean> verdict(Path file) {
        Path root = Folders.root(checkout);
        return Stream.iterate(file.getParent(), folder -> folder != null && folder.startsWith(root), Path::getParent)
                .flatMap(folder -> verdict(byFolder.computeIfAbsent(folder, this::read), folder, file).stream())
                .findFirst();
    }

    public static Optional<Boolean> verdict(List<FastIgnoreRule> rules, Path folder, Path file) {
        String path = folder.relativize(file).toString();
        return rules.reversed().stream()
                .filter(rule -> rule.isMatch(path, false))
                .findFirst()
                .map(FastIgnoreRule::getResult);
    }

    public static List<FastIgnoreRule> rules(String text) {
        return text.lines()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(FastIgnoreRule::new)
                .toList();
    }

    private List<FastIgnoreRule> read(Path folder) {
        Path file = folder.resolve(name);
        return Files.isRegularFile(file) ? rules(Text.read(Folders.contained(checkout, file))) : List.of();
    }
}
