package dev.stowage.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a git checkout says about itself, read from three small files: every run asks, so none may start git. */
record WorkingTree(Path root) {
    private static final Pattern SECTION = Pattern.compile("(?i)\\[\\s*(?:remote\\s+\"(.*)\")?.*");
    private static final Pattern URL = Pattern.compile("(?i)url\\s*=\\s*\"?([^\"]*?)\"?(\\s+[#;].*)?");

    static Optional<WorkingTree> around(Path path) {
        for (Path folder = real(path); folder != null; folder = folder.getParent()) {
            if (Files.exists(folder.resolve(".git/HEAD")) || Files.isRegularFile(folder.resolve(".git"))) {
                return Optional.of(new WorkingTree(folder));
            }
        }
        return Optional.empty();
    }

    /** With links resolved, as far as the path exists. */
    static Path real(Path path) {
        Path absolute = path.toAbsolutePath();
        Path parent = absolute.getParent();
        try {
            return absolute.toRealPath();
        } catch (IOException _) {
            return parent == null
                    ? absolute
                    : real(parent).resolve(parent.relativize(absolute)).normalize();
        }
    }

    /** By name, in the order of the configuration. */
    Map<String, Location> remotes() {
        Map<String, Location> remotes = new LinkedHashMap<>();
        String remote = null;
        for (String line :
                read(shared().resolve("config")).lines().map(String::strip).toList()) {
            Matcher section = SECTION.matcher(line);
            Matcher url = URL.matcher(line);
            if (section.matches()) {
                remote = section.group(1);
            } else if (remote != null && url.matches()) {
                remotes.putIfAbsent(remote, Location.of(url.group(1)));
            }
        }
        return remotes;
    }

    Optional<Location> origin() {
        Map<String, Location> remotes = remotes();
        return Optional.ofNullable(remotes.get("origin"))
                .or(() -> remotes.values().stream().findFirst());
    }

    /** Empty if HEAD is detached. */
    String branch() {
        return after("ref: refs/heads/", read(own().resolve("HEAD")));
    }

    /** The commit that is checked out, if no branch is; else empty. */
    String detachedAt() {
        String head = read(own().resolve("HEAD"));
        return GitRefs.isCommit(head) ? head : "";
    }

    /** Lets fetched files say where their root is and where they came from. It makes no repository of them. */
    static void mark(Path root, Location remote, String revision) {
        Workspace.write(root.resolve(".git/HEAD"), revision.getBytes(UTF_8));
        Workspace.write(root.resolve(".git/config"), ("[remote \"origin\"]\nurl = " + remote).getBytes(UTF_8));
    }

    /** Lets another folder pass for this working tree: the same branch, remotes and history. */
    void lendIdentityTo(Path other) {
        Workspace.write(other.resolve(".git/HEAD"), (read(own().resolve("HEAD")) + "\n").getBytes(UTF_8));
        Workspace.write(other.resolve(".git/commondir"), shared().toString().getBytes(UTF_8));
    }

    /** Empty unless the checkout was cloned, which notes it. */
    String defaultBranch(String remote) {
        String refs = "refs/remotes/" + remote + "/";
        return after("ref: " + refs, read(shared().resolve(refs + "HEAD")));
    }

    /** A linked worktree or a submodule keeps its files elsewhere. */
    private Path own() {
        Path git = root.resolve(".git");
        return Files.isDirectory(git) ? git : root.resolve(after("gitdir: ", read(git)));
    }

    private Path shared() {
        Path own = own();
        return own.resolve(read(own.resolve("commondir")));
    }

    private static String after(String prefix, String text) {
        return text.startsWith(prefix) ? text.substring(prefix.length()) : "";
    }

    private static String read(Path file) {
        try {
            return Files.isRegularFile(file) ? new String(Files.readAllBytes(file), UTF_8).strip() : "";
        } catch (IOException e) {
            throw StowageException.io("read " + file, e);
        }
    }
}
