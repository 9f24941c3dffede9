package dev.stowage.read.kluctl;

import dev.stowage.read.Fields;
import dev.stowage.read.Names;
import dev.stowage.read.gitops.Folders;
import dev.stowage.source.Checkout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a project or item inherits from the projects above it.
 *
 * @param root of the repository or artifact that it lies in
 * @param searchPath its own folder, then those of the projects above it in the same repository
 * @param projects the settings of those projects in any repository, outermost first
 */
record Scope(Path root, List<Path> searchPath, ObjectNode variables, List<Fields> projects, List<String> tags) {

    static Scope top(Path root, Path folder, ObjectNode variables) {
        return new Scope(root, List.of(folder), variables, List.of(), List.of());
    }

    Path folder() {
        return searchPath.getFirst();
    }

    Scope entering(Path otherRoot, Path folder) {
        return new Scope(
                otherRoot,
                joined(List.of(folder), otherRoot.equals(root) ? searchPath : List.of()),
                variables,
                projects,
                tags);
    }

    Scope with(ObjectNode others) {
        return new Scope(root, searchPath, others, projects, tags);
    }

    Scope under(Fields project) {
        return new Scope(root, searchPath, variables, joined(projects, List.of(project)), tags);
    }

    Scope tagged(List<String> nearer) {
        return new Scope(root, searchPath, variables, projects, joined(nearer, tags));
    }

    /** Kluctl numbers tags from the nearest project outwards, and an item's own last. */
    Scope taggedLast(List<String> own) {
        return new Scope(
                root,
                searchPath,
                variables,
                projects,
                joined(tags, own).stream().distinct().toList());
    }

    /** A map such as {@code commonLabels}, in which the nearer project wins. */
    Map<String, String> common(String key) {
        Map<String, String> merged = new LinkedHashMap<>();
        for (Fields project : projects) {
            project.get(key).entries().forEach((name, value) -> merged.put(name, value.text()));
        }
        return merged;
    }

    /** The entries of a list such as {@code ignoreForDiff}, from every project. */
    List<Fields> all(String key) {
        return projects.stream()
                .flatMap(project -> project.get(key).items().stream())
                .toList();
    }

    /** Empty if no project sets one. */
    String overrideNamespace() {
        return projects.reversed().stream()
                .map(project -> project.get("overrideNamespace"))
                .filter(Fields::isPresent)
                .findFirst()
                .map(field -> field.text().isEmpty() ? "" : Names.requireNamespace(field.text(), field::fault))
                .orElse("");
    }

    /** The folder that a field names, which must exist and lie in the repository. */
    static Path folderAt(Path root, Path base, Fields field) {
        Path folder = Folders.resolve(new Checkout(root, ""), base, field.text().replaceFirst("^/+", ""), field);
        if (!Files.isDirectory(folder)) {
            throw field.fault(
                    "the folder " + field.text() + " does not exist", "Correct the path, or remove the entry.");
        }
        return Templates.real(folder);
    }

    private static <T> List<T> joined(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
