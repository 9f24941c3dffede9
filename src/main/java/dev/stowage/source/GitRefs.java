package dev.stowage.source;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A repository's branches and tags.
 *
 * @param commits by full name; an annotated tag gives the commit that it points to
 * @param defaultBranch empty if the repository does not say
 */
record GitRefs(Map<String, String> commits, String defaultBranch) {
    static final String BRANCHES = "refs/heads/";
    static final String TAGS = "refs/tags/";

    /**
     * What a ref came to.
     *
     * @param name the full name; empty if a commit was asked for
     * @param commit abbreviated if it was asked for so
     */
    record Found(String name, String commit) {}

    /** Reads what {@code git ls-remote --symref} prints. */
    static GitRefs parse(String listing) {
        Map<String, String> commits = new HashMap<>();
        String defaultBranch = "";
        for (String line : listing.lines().filter(line -> line.contains("\t")).toList()) {
            String value = line.substring(0, line.indexOf('\t'));
            String name = line.substring(value.length() + 1);
            if (value.startsWith("ref: " + BRANCHES) && name.equals("HEAD")) {
                defaultBranch = value.substring(("ref: " + BRANCHES).length());
            } else if (isCommit(value)) {
                commits.put(name.replace("^{}", ""), value);
            }
        }
        return new GitRefs(commits, defaultBranch);
    }

    static boolean isCommit(String text) {
        return text.matches("[0-9a-f]{40}|[0-9a-f]{64}");
    }

    Optional<Found> find(Ref ref) {
        return switch (ref) {
            case Ref.Default _ -> named(BRANCHES + defaultBranch).or(() -> named("HEAD"));
            case Ref.Branch(String name) -> named(BRANCHES + name);
            case Ref.Tag(String name) -> named(TAGS + name);
            case Ref.Range(String range) -> Versions.best(under(TAGS), range).flatMap(tag -> named(TAGS + tag));
            case Ref.Exact(String id) -> Optional.of(new Found("", id)).filter(_ -> id.matches("[0-9a-f]{7,64}"));
            case Ref.Named(String name) ->
                named(name)
                        .or(() -> named(TAGS + name))
                        .or(() -> named(BRANCHES + name))
                        .or(() -> find(new Ref.Exact(name)))
                        .or(() -> find(new Ref.Range(name)));
        };
    }

    /** The short names of all branches and tags. */
    List<String> names() {
        return commits.keySet().stream()
                .map(name -> name.replaceFirst("^refs/(heads|tags)/", ""))
                .sorted()
                .toList();
    }

    private List<String> under(String prefix) {
        return commits.keySet().stream()
                .filter(name -> name.startsWith(prefix))
                .map(name -> name.substring(prefix.length()))
                .toList();
    }

    private Optional<Found> named(String name) {
        return Optional.ofNullable(commits.get(name)).map(commit -> new Found(name, commit));
    }
}
