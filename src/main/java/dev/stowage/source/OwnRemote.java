package dev.stowage.source;

import dev.stowage.manifest.StowageException;
import dev.stowage.source.GitRefs.Found;
import java.util.List;
import java.util.Optional;

/**
 * A remote of the checkout that the user works in. The working tree stands in for the ref that is checked out.
 *
 * @param preview whether it also stands in for the default branch, as a pull request is judged before it is merged
 */
record OwnRemote(GitRepository repository, WorkingTree tree, String name, boolean preview) {

    Checkout checkout(Ref ref, boolean submodules) {
        if (isStoodInFor(ref)) {
            return new Checkout(tree.root(), "");
        }
        Found found = find(ref);
        return tree.detachedAt().equals(found.commit())
                ? new Checkout(tree.root(), "")
                : repository.checkout(found, submodules);
    }

    private boolean isStoodInFor(Ref ref) {
        return switch (ref) {
            case Ref.Default _ -> preview || (!tree.branch().isEmpty() && isDefault(tree.branch()));
            case Ref.Branch(String branch) -> branch.equals(tree.branch()) || (preview && isDefault(branch));
            case Ref.Named(String other) -> isStoodInFor(new Ref.Branch(other.replaceFirst("^refs/heads/", "")));
            case Ref.Tag _, Ref.Range _, Ref.Exact _ -> false;
        };
    }

    /** Only a clone notes the default branch. Where the remote cannot be asked either, the usual names count. */
    private boolean isDefault(String branch) {
        String known = tree.defaultBranch(name);
        try {
            known = known.isEmpty() ? repository.refs().defaultBranch() : known;
        } catch (StowageException _) {
            // Reported if anything has to be read from it.
        }
        return known.isEmpty() ? List.of("main", "master").contains(branch) : known.equals(branch);
    }

    private Found find(Ref ref) {
        boolean offline = repository.fetcher().isOutOfReach(repository.location());
        if (offline || ref instanceof Ref.Exact) {
            return asLastFetched(ref).orElseGet(() -> repository.find(ref));
        }
        try {
            var _ = repository.refs();
        } catch (StowageException unreachable) {
            // A branch may have moved since, and applying its old state would roll the cluster back.
            return asLastFetched(ref)
                    .filter(found -> preview
                            || found.name().isEmpty()
                            || (found.name().startsWith(GitRefs.TAGS)
                                    && found.name().endsWith(ref.text())))
                    .orElseThrow(() -> unreachable);
        }
        return repository.find(ref);
    }

    /** By the checkout's own knowledge of the remote, and else its local branches. */
    private Optional<Found> asLastFetched(Ref ref) {
        try (Git git = new Git(repository.fetcher())) {
            String listing =
                    git.ask(tree.root(), "show-ref", "--dereference").orElse("").replace(' ', '\t');
            GitRefs refs = GitRefs.parse(listing.replace("\trefs/remotes/" + name + "/", "\t" + GitRefs.BRANCHES));
            String noted = tree.defaultBranch(name);
            String usual = refs.find(new Ref.Branch("main")).isPresent() ? "main" : "master";
            return new GitRefs(refs.commits(), noted.isEmpty() ? usual : noted)
                    .find(ref)
                    .flatMap(found -> git.ask(tree.root(), "rev-parse", "-q", "--verify", found.commit() + "^{commit}")
                            .map(commit -> new Found(found.name(), commit)));
        }
    }
}
