package dev.stowage.read.argocd;

import dev.stowage.manifest.Document;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Yaml;
import dev.stowage.read.Fields;
import dev.stowage.read.gitops.Folders;
import dev.stowage.read.gitops.Glob;
import dev.stowage.source.Checkout;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Parameters from the folders of a git repository, or from the files in it. */
final class GitGenerator {
    private final Fields git;
    private final Templates templates;
    private final Checkout checkout;
    private final Path root;

    GitGenerator(Fields git, Templates templates, Repositories repositories) {
        this.git = git;
        this.templates = templates;
        this.checkout = repositories.checkout(
                git.get("repoURL").text(), git.get("revision").text());
        this.root = Folders.root(checkout);
    }

    List<ObjectNode> parameters() {
        if (!git.get("directories").items().isEmpty()) {
            Predicate<Path> wanted = selection(git.get("directories"), Glob::of);
            return Folders.walk(root, GitGenerator::isVisible).stream()
                    .filter(path -> Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS) && isVisible(path))
                    .map(root::relativize)
                    .filter(wanted)
                    .map(folder -> pathParameters(folder, ""))
                    .toList();
        }
        if (git.get("files").items().isEmpty()) {
            throw git.fault("a git generator needs directories or files", "");
        }
        // Argo CD hands these patterns to git, where a star crosses folders.
        Predicate<Path> wanted = selection(git.get("files"), Glob::deep);
        return Folders.walk(root, _ -> true).stream()
                .filter(path -> wanted.test(root.relativize(path)) && Files.isRegularFile(path))
                .flatMap(this::fileParameters)
                .toList();
    }

    private static boolean isVisible(Path folder) {
        return !String.valueOf(folder.getFileName()).startsWith(".");
    }

    /** An exclusion wins, wherever it stands in the list. */
    private static Predicate<Path> selection(Fields entries, BiFunction<String, Fields, Glob> compile) {
        List<Glob> included = new ArrayList<>();
        List<Glob> excluded = new ArrayList<>();
        for (Fields entry : entries.items()) {
            Fields path = entry.get("path");
            (entry.get("exclude").flag(false) ? excluded : included)
                    .add(compile.apply(path.text().replaceFirst("^\\./", ""), path));
        }
        return path -> included.stream().anyMatch(glob -> glob.matches(path))
                && excluded.stream().noneMatch(glob -> glob.matches(path));
    }

    private Stream<ObjectNode> fileParameters(Path file) {
        Path relative = root.relativize(file);
        ObjectNode path = pathParameters(
                Objects.requireNonNullElse(relative.getParent(), Path.of(".")), String.valueOf(file.getFileName()));
        List<Document> documents = Yaml.documents(Folders.contained(checkout, file));
        JsonNode content =
                documents.isEmpty() ? Json.object() : documents.getFirst().value();
        return (content.isArray() ? content.valueStream() : Stream.of(content)).map(item -> {
            if (!(item instanceof ObjectNode map)) {
                throw new StowageException(
                        Origin.of(file, 1), "a git generator's file must hold a map, or a list of maps", "");
            }
            return Json.object().setAll(templates.shaped(map)).setAll(path);
        });
    }

    private ObjectNode pathParameters(Path folder, String file) {
        String base = String.valueOf(folder.getFileName());
        ObjectNode path = Json.object().put("basename", base).put("basenameNormalized", Generators.normalized(base));
        if (!file.isEmpty()) {
            path.put("filename", file).put("filenameNormalized", Generators.normalized(file));
        }
        List<String> segments = List.of(folder.toString().split("/"));
        ObjectNode parameters = Json.object().set("path", path);
        if (templates.isNested()) {
            path.put("path", folder.toString()).set("segments", Json.array(segments));
        } else {
            parameters = Templates.flat(parameters).put("path", folder.toString());
            for (int i = 0; i < segments.size(); i++) {
                parameters.put("path[" + i + "]", segments.get(i));
            }
        }
        String prefix = git.get("pathParamPrefix").text();
        return prefix.isEmpty() ? parameters : templates.shaped(Json.object().set(prefix, parameters));
    }
}
