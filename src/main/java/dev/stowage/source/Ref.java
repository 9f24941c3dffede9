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
}
