package dev.stowage.read.flux;

import dev.stowage.manifest.Text;
import dev.stowage.read.gitops.Folders;
import dev.stowage.source.Checkout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.eclipse.jgit.ignore.FastIgnoreRule;

/** The files that Flux leaves out of a source: its defaults, then each {@code .sourceignore}, then {@code spec.ignore}. */
final class SourceIgnore implements Predicate<Path> {
    private static final List<FastIgnoreRule> DEFAULTS = rules(
            ".github/ .circleci/ .travis.yml .gitlab-ci.yml appveyor.yml .drone.yml cloudbuild.yaml codeship-services.yml codeship-steps.yml .goreleaser.yml .sops.yaml .flux.yaml"
                    .replace(' ', '\n'));

    private final Checkout checkout;
    private final Path root;
    private final List<FastIgnoreRule> stated;
    private final Map<Path, List<FastIgnoreRule>> byFolder = new ConcurrentHashMap<>();

    SourceIgnore(Checkout checkout, String stated) {
        this.checkout = checkout;
        this.root = Folders.root(checkout);
        this.stated = rules(stated);
    }

    /** Unlike in git, a rule can bring back a file from a folder that an earlier rule left out. */
    @Override
    public boolean test(Path file) {
        Optional<Boolean> verdict = verdict(stated, root, file);
        for (Path folder = file.getParent();
                verdict.isEmpty() && folder != null && folder.startsWith(root);
                folder = folder.getParent()) {
            verdict = verdict(byFolder.computeIfAbsent(folder, this::read), folder, file);
        }
        return verdict.or(() -> verdict(DEFAULTS, root, file)).orElse(false);
    }

    private List<FastIgnoreRule> read(Path folder) {
        Path file = folder.resolve(".sourceignore");
        return Files.isRegularFile(file) ? rules(Text.read(Folders.contained(checkout, file))) : List.of();
    }

    private static Optional<Boolean> verdict(List<FastIgnoreRule> rules, Path folder, Path file) {
        String path = folder.relativize(file).toString();
        return rules.reversed().stream()
                .filter(rule -> rule.isMatch(path, false))
                .findFirst()
                .map(FastIgnoreRule::getResult);
    }

    private static List<FastIgnoreRule> rules(String text) {
        return text.lines()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(FastIgnoreRule::new)
                .toList();
    }
}
