package dev.stowage.read.kluctl;

import dev.stowage.manifest.Document;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Limits;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Yaml;
import dev.stowage.read.Fields;
import dev.stowage.source.Sources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Follows {@code deployment.yaml} files through their includes, and lists their items in order. */
final class Deployments {
    private static final int MOST_ENTRIES = 3_000;
    private static final List<String> PROJECT_KEYS = List.of(
            "vars",
            "when",
            "deployments",
            "commonLabels",
            "commonAnnotations",
            "overrideNamespace",
            "tags",
            "ignoreForDiff",
            "conflictResolution");
    private static final List<String> ITEM_KEYS = List.of(
            "path",
            "include",
            "git",
            "oci",
            "deleteObjects",
            "tags",
            "barrier",
            "message",
            "recursive",
            "waitReadiness",
            "waitReadinessObjects",
            "args",
            "passVars",
            "vars",
            "skipDeleteIfTags",
            "onlyRender",
            "alwaysDeploy",
            "when");

    private final Templates templates;
    private final Variables variables;
    private final List<Item> items = new ArrayList<>();
    private int entries;

    Deployments(Templates templates) {
        this.templates = templates;
        this.variables = new Variables(templates);
    }

    List<Item> read(Scope top) {
        Optional<Path> file = Templates.yamlIn(top.folder(), "deployment");
        file.ifPresentOrElse(found -> project(found, top), () -> items.add(new Item(written("path: .", top), top)));
        return items;
    }

    private void project(Path file, Scope outer) {
        Fields project =
                Templates.map(templates.documents(file, outer), Origin.of(file)).requireKeys(PROJECT_KEYS);
        Scope scope = variables.load(project.get("vars"), outer.under(project));
        if (!templates.holds(project.get("when"), scope)) {
            return;
        }
        for (Fields entry : project.get("deployments").items()) {
            entry.requireKeys(ITEM_KEYS);
            if (++entries > MOST_ENTRIES) {
                throw entry.fault("the project has more than " + MOST_ENTRIES + " items", "Split it.");
            }
            if (templates.holds(entry.get("when"), scope)) {
                entry(entry, scope, project.get("tags").texts());
            }
        }
    }

    private void entry(Fields entry, Scope scope, List<String> projectTags) {
        List<String> kinds = Stream.of("path", "include", "git", "oci")
                .filter(key -> entry.get(key).isPresent())
                .toList();
        if (kinds.size() > 1) {
            throw entry.fault(
                    "an item has both " + kinds.get(0) + " and " + kinds.get(1), "Start each item with its own dash.");
        }
        List<String> tags = tags(entry);
        if (kinds.isEmpty() || kinds.getFirst().equals("path")) {
            Scope own =
                    variables.load(entry.get("vars"), scope).tagged(projectTags).taggedLast(tags);
            items.add(new Item(
                    entry,
                    kinds.isEmpty()
                            ? own
                            : own.entering(
                                    scope.root(), Scope.folderAt(scope.root(), scope.folder(), entry.get("path")))));
            return;
        }
        include(entry, entry.get(kinds.getFirst()), scope.tagged(projectTags).tagged(tags));
        if (entry.get("barrier").flag(false)) {
            items.add(new Item(written("barrier: true", scope), scope));
        }
    }

    private void include(Fields entry, Fields place, Scope scope) {
        if (scope.projects().size() > Limits.UNIT_DEPTH) {
            throw place.fault(
                    "includes nest deeper than " + Limits.UNIT_DEPTH + " levels",
                    "Look for a project that includes itself.");
        }
        Sources sources = templates.context().sources();
        boolean local = entry.get("include").isPresent();
        Path root = local
                ? scope.root()
                : entry.get("git").isPresent() ? Remotes.git(place, "subDir", sources) : Remotes.oci(place, sources);
        Path folder =
                local ? Scope.folderAt(root, scope.folder(), place) : Scope.folderAt(root, root, place.get("subDir"));
        Path file = Templates.yamlIn(folder, "deployment")
                .orElseThrow(() -> place.fault(
                        "the included folder has no deployment.yaml", "For manifests or a kustomization, use path."));
        Scope given = Templates.yamlIn(folder, ".kluctl-library")
                .map(library -> scope.with(libraryVariables(library, entry, scope)))
                .orElse(scope);
        project(file, variables.load(entry.get("vars"), given).entering(root, folder));
    }

    /** A library sees only the arguments it is given, unless it is passed the variables too. */
    private static ObjectNode libraryVariables(Path library, Fields entry, Scope scope) {
        Fields declared =
                Templates.untemplated(library).requireKeys(List.of("args")).get("args");
        ObjectNode visible =
                entry.get("passVars").flag(false) ? Json.object().setAll(scope.variables()) : Json.object();
        return visible.set(
                "args",
                ProjectTarget.withDefaults(
                        declared, entry.get("args").value(), "Give %s under args where the library is included."));
    }

    private static List<String> tags(Fields entry) {
        List<String> written = entry.get("tags").texts();
        String last = (entry.get("path").text() + entry.get("include").text())
                .replaceFirst("/+$", "")
                .replaceFirst(".*/", "");
        return !written.isEmpty() || last.matches("\\.{0,2}") ? written : List.of(last);
    }

    /** An entry that the project only implies. */
    private static Fields written(String yaml, Scope scope) {
        Origin origin = Origin.of(scope.folder());
        return Fields.of(new Document(Yaml.map(yaml, origin), origin, "", 1));
    }
}
