package dev.stowage.read.flux;

import dev.stowage.read.gitops.Folders;
import dev.stowage.read.gitops.IgnoreFiles;
import dev.stowage.source.Checkout;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.eclipse.jgit.ignore.FastIgnoreRule;

/** The files that Flux leaves out of a source: its defaults, then each {@code .sourceignore}, then {@code spec.ignore}. */
final class SourceIgnore implements Predicate<Path> {
    private static final List<FastIgnoreRule> DEFAULTS = IgnoreFiles.rules(
            ".github/ .circleci/ .travis.yml .gitlab-ci.yml appveyor.yml .drone.yml cloudbuild.yaml codeship-services.yml codeship-steps.yml .goreleaser.yml .sops.yaml .flux.yaml"
                    .replace(' ', '\n'));

    private final Path root;
    private final List<FastIgnoreRule> stated;
    private final IgnoreFiles files;

    SourceIgnore(Checkout checkout, String stated) {
        this.root = Folders.root(checkout);
        this.stated = IgnoreFiles.rules(stated);
        this.files = new IgnoreFiles(checkout, ".sourceignore");
    }

    @Override
    public boolean test(Path file) {
        return IgnoreFiles.verdict(stated, root, file)
                .or(() -> files.verdict(file))
                .or(() -> IgnoreFiles.verdict(DEFAULTS, root, file))
                .orElse(false);
    }
}
