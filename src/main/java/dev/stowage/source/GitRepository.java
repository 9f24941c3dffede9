package dev.stowage.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Suggestions;
import dev.stowage.programs.Workspace;
import dev.stowage.source.GitRefs.Found;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.lang3.ArrayUtils;

/**
 * A git repository at a URL. A commit's files are fetched without history, and cached as an archive.
 *
 * @param local a checkout of it on this machine, whose commits and credentials are used first
 */
record GitRepository(Fetcher fetcher, Location location, Optional<WorkingTree> local) {

    GitRefs refs() {
        return list("HEAD", GitRefs.BRANCHES + "*", GitRefs.TAGS + "*");
    }

    Found find(Ref ref) {
        if (ref instanceof Ref.Exact(String id) && GitRefs.isCommit(id)) {
            return new Found("", id);
        }
        // Forges keep a ref for every pull request, so those are listed only when one is wanted.
        GitRefs refs =
                ref instanceof Ref.Named(String name) && name.matches("refs/(?!heads/|tags/).+") ? list(name) : refs();
        return refs.find(ref)
                .orElseThrow(() -> new StowageException(
                        location + " has no " + ref.describe(),
                        Suggestions.didYouMean(ref.text(), refs.names()) + "List what it has with: git ls-remote "
                                + location));
    }

    Checkout checkout(Found found, boolean submodules) {
        String commit = GitRefs.isCommit(found.commit()) ? found.commit() : completed(found.commit());
        Path root = fetcher.folder(location, id(commit, submodules), folder -> {
            unpack(commit, submodules, folder);
            WorkingTree.mark(folder, location, commit);
        });
        return new Checkout(root, commit);
    }

    /** The files of a commit, in a folder that no other caller is given. */
    Path copyOf(String commit) {
        return fetcher.folder(location, "copy of " + commit, folder -> unpack(commit, true, folder));
    }

    private void unpack(String commit, boolean submodules, Path folder) {
        Origin origin = new Origin(location + "@" + commit.substring(0, 12), 0);
        byte[] archive = fetcher.content(location, id(commit, submodules), () -> download(commit, submodules, origin));
        new Archive(origin, folder, new Archive.Budget()).unpack(archive, false);
    }

    private static String id(String commit, boolean submodules) {
        return commit + (submodules ? "" : " without submodules");
    }

    private GitRefs list(String... patterns) {
        return GitRefs.parse(fetcher.answer(location, "refs " + String.join(" ", patterns), _ -> {
            try (Git git = open()) {
                String[] command = {"ls-remote", "--symref", "--", location.forGit()};
                return git.require(location, git.scratch(), ArrayUtils.addAll(command, patterns));
            }
        }));
    }

    /** A server does not know abbreviations, so the whole history is needed, once. */
    private String completed(String wanted) {
        byte[] commit = fetcher.content(location, "commit " + wanted, () -> {
            try (Git git = open()) {
                Path clone = create(git, wanted);
                fetchAll(git, clone);
                return requireCommit(git, clone, wanted).getBytes(UTF_8);
            }
        });
        return new String(commit, UTF_8);
    }

    private byte[] download(String wanted, boolean submodules, Origin origin) {
        try (Git git = open()) {
            Path clone = create(git, wanted);
            if (!local.map(tree -> fetchOne(git, clone, tree.root().toString(), wanted))
                    .orElse(false)) {
                fetcher.requireInReach(location, origin.toString());
                if (!fetchOne(git, clone, "origin", wanted)) {
                    fetchAll(git, clone);
                }
            }
            String commit = requireCommit(git, clone, wanted);
            Archive.Budget budget = new Archive.Budget();
            git.require(location, clone, "ls-tree", "-r", "-l", commit)
                    .lines()
                    .map(line -> line.split("\\s+", 5)[3])
                    .forEach(size -> budget.spend(size.matches("\\d+") ? Long.parseLong(size) : 0, origin));
            git.require(location, clone, "checkout", "-q", "--detach", commit);
            if (submodules && Files.exists(clone.resolve(".gitmodules"))) {
                fetcher.requireInReach(location, "a submodule of " + origin);
                git.require(location, clone, "submodule", "-q", "update", "--init", "--recursive");
            }
            return Archive.pack(clone, origin);
        }
    }

    private Path create(Git git, String wanted) {
        Path clone = Workspace.createPrivate(git.scratch().resolve("clone"));
        git.require(
                location,
                clone,
                "init",
                "-q",
                "--template=",
                "--object-format=" + (wanted.length() == 64 ? "sha256" : "sha1"));
        git.require(location, clone, "remote", "add", "--", "origin", location.forGit());
        return clone;
    }

    private static boolean fetchOne(Git git, Path clone, String from, String commit) {
        return git.ask(clone, "fetch", "-q", "--no-tags", "--depth=1", "--", from, commit)
                .isPresent();
    }

    /** For servers that hand out no single commit. */
    private void fetchAll(Git git, Path clone) {
        fetcher.requireInReach(location, location.toString());
        git.require(location, clone, "fetch", "-q", "--tags", "origin");
    }

    private String requireCommit(Git git, Path clone, String wanted) {
        return git.ask(clone, "rev-parse", "-q", "--verify", wanted + "^{commit}")
                .orElseThrow(() -> new StowageException(
                        location + " has no commit " + wanted, "Push it, or name a branch or tag."));
    }

    private Git open() {
        Git git = new Git(fetcher);
        // CI systems leave their token in the configuration of the checkout.
        local.flatMap(tree -> git.ask(
                        tree.root(),
                        "config",
                        "--local",
                        "--includes",
                        "--get-regexp",
                        "^(http\\.|credential\\.|url\\.|core\\.sshcommand)"))
                .ifPresent(settings -> settings.lines()
                        .map(line -> line.split(" ", 2))
                        .forEach(pair -> git.set(pair[0], pair.length > 1 ? pair[1] : "")));
        fetcher.given(location).ifPresent(credential -> git.use(credential, location));
        return git;
    }
}
