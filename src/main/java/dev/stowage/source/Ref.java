package dev.stowage.source;

/** Which state of a git repository or OCI repository is wanted. */
public sealed interface Ref {
    /** The remote's HEAD, or the tag {@code latest}. */
    record Default() implements Ref {}

    /** Whatever the name turns out to be: a branch, tag, full ref, commit, digest or semantic version range. */
    record Named(String name) implements Ref {}

    record Branch(String name) implements Ref {}

    record Tag(String name) implements Ref {}

    /** The highest tag in a semantic version range. */
    record Range(String range) implements Ref {}

    /** A commit, or an OCI digest. */
    record Exact(String id) implements Ref {}

    /** As the user wrote it; empty for the default. */
    default String text() {
        return switch (this) {
            case Default _ -> "";
            case Named named -> named.name();
            case Branch branch -> branch.name();
            case Tag tag -> tag.name();
            case Range range -> range.range();
            case Exact exact -> exact.id();
        };
    }

    /** For a message, after "has no". */
    default String describe() {
        return switch (this) {
            case Default _ -> "default branch";
            case Named _ -> "branch, tag or version " + text();
            case Branch _ -> "branch " + text();
            case Tag _ -> "tag " + text();
            case Range _ -> "tag in the range " + text();
            case Exact _ -> "revision " + text();
        };
    }
}
