package dev.stowage.read.kluctl;

import dev.stowage.read.Fields;
import dev.stowage.source.Ref;
import dev.stowage.source.Sources;
import java.nio.file.Path;
import java.util.List;

/** Kluctl's references to git repositories and OCI artifacts. Each gives the root of the files. */
final class Remotes {
    private Remotes() {}

    /** Takes a URL, or a map of {@code url}, {@code ref} and one further key. */
    static Path git(Fields git, String otherKey, Sources sources) {
        if (git.value().isString()) {
            return Templates.real(sources.git(git.text(), new Ref.Default()).root());
        }
        git.requireKeys(List.of("url", "ref", otherKey));
        return Templates.real(sources.git(required(git, "url"), ref(git.get("ref"), List.of("branch", "tag", "commit")))
                .root());
    }

    static Path oci(Fields oci, Sources sources) {
        oci.requireKeys(List.of("url", "ref", "subDir"));
        return Templates.real(sources.oci(required(oci, "url"), ref(oci.get("ref"), List.of("tag", "digest")))
                .root());
    }

    static String required(Fields parent, String key) {
        if (parent.get(key).text().isEmpty()) {
            throw parent.fault(key + " is missing", "Add it.");
        }
        return parent.get(key).text();
    }

    private static Ref ref(Fields ref, List<String> kinds) {
        if (!ref.value().isObject() || ref.value().isEmpty()) {
            return ref.value().isObject() || ref.text().isEmpty() ? new Ref.Default() : new Ref.Named(ref.text());
        }
        if (ref.requireKeys(kinds).value().size() > 1) {
            throw ref.fault("a ref names one of " + String.join(", ", kinds), "Remove the others.");
        }
        String kind = ref.value().propertyNames().iterator().next();
        String name = ref.get(kind).text();
        return switch (kind) {
            case "branch" -> new Ref.Branch(name);
            case "tag" -> new Ref.Tag(name);
            default -> new Ref.Exact(name);
        };
    }
}
