package dev.stowage.read.kluctl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Document;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Yaml;
import dev.stowage.programs.Command;
import dev.stowage.read.Fields;
import dev.stowage.read.ReadContext;
import dev.stowage.read.kluctl.jinja.Jinja;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Renders one project's templates, and traces a place in their output back to the file and line that gave it. */
final class Templates implements Jinja.Host {
    private record Source(Origin file, List<Integer> lines) {}

    private final ReadContext context;
    private final Map<String, Source> sources = new ConcurrentHashMap<>();

    Templates(ReadContext context) {
        this.context = context;
    }

    ReadContext context() {
        return context;
    }

    /** Kluctl takes either extension for each of its files. */
    static Optional<Path> yamlIn(Path folder, String name) {
        return Stream.of(".yml", ".yaml")
                .map(extension -> folder.resolve(name + extension))
                .filter(Files::isRegularFile)
                .findFirst();
    }

    static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            throw StowageException.io("read " + Origin.of(path), e);
        }
    }

    static Fields untemplated(Path file) {
        return map(Yaml.documents(file), Origin.of(file));
    }

    /** The one document of a file of settings. An empty file is an empty map. */
    static Fields map(List<Document> documents, Origin file) {
        if (documents.size() > 1) {
            throw new StowageException(
                    documents.get(1).origin(), "expected one YAML document, found another", "Remove the --- line.");
        }
        return Fields.of(documents.isEmpty() ? new Document(Json.object(), file, "", 1) : documents.getFirst());
    }

    /** Text from an argument, the environment or the cluster, which Kluctl reads as YAML. */
    static JsonNode value(String text, Origin origin) {
        return Yaml.documents(text, origin).stream()
                .findFirst()
                .map(Document::value)
                .orElse(NullNode.getInstance());
    }

    static JsonNode renderStrings(JsonNode tree, Jinja jinja, Supplier<Origin> origin) {
        if (tree.isObject()) {
            ObjectNode copy = Json.object();
            tree.forEachEntry((key, value) -> copy.set(key, renderStrings(value, jinja, origin)));
            return copy;
        }
        if (tree.isArray()) {
            return Json.array()
                    .addAll(tree.valueStream()
                            .map(item -> renderStrings(item, jinja, origin))
                            .toList());
        }
        return tree.isString() && tree.asString().contains("{")
                ? StringNode.valueOf(jinja.render(tree.asString(), origin.get()))
                : tree;
    }

    Jinja jinja(Scope scope) {
        return new Jinja(scope.variables(), scope.root(), scope.searchPath(), this);
    }

    boolean holds(Fields when, Scope scope) {
        String condition = Json.text(when.value());
        return condition.isBlank() || jinja(scope).holds(condition, when.origin());
    }

    /** A template's documents. Their origins name its output: pass them through {@link #locate} before they are shown. */
    List<Document> documents(Path file, Scope scope) {
        String output = Origin.of(file).file() + " (output " + sources.size() + ")";
        String text = render(file, scope, output);
        return Yaml.documents(
                Encrypted.is(text) ? new String(Encrypted.decrypt(text, file, context), UTF_8) : text,
                new Origin(output, 1));
    }

    /** Renders a file, and remembers it as the source of the given output. */
    String render(Path file, Scope scope, String output) {
        Jinja.Rendered rendered = jinja(scope).render(file);
        sources.put(output, new Source(Origin.of(file), rendered.lines()));
        return rendered.text();
    }

    void copied(Path source, Path copy) {
        sources.put(Origin.of(copy).file(), new Source(Origin.of(source), List.of()));
    }

    Origin locate(Origin origin) {
        Source source = sources.get(origin.file());
        if (source == null) {
            return origin;
        }
        List<Integer> lines = source.lines();
        return source.file()
                .atLine(
                        lines.isEmpty() || origin.line() == 0
                                ? origin.line()
                                : lines.get(Math.min(origin.line(), lines.size()) - 1));
    }

    <T> T located(Supplier<T> work) {
        try {
            return work.get();
        } catch (StowageException e) {
            Finding fault = e.toFinding();
            Origin origin = fault.origin();
            if (origin == null || !sources.containsKey(origin.file())) {
                throw e;
            }
            throw new StowageException(locate(origin), fault.message(), fault.remedy()) {
                @Override
                protected String rule() {
                    return fault.rule();
                }
            };
        }
    }

    void warn(Origin origin, String message) {
        context.findings().accept(Finding.warning("unsupported", message).at(locate(origin)));
    }

    @Override
    public void print(String message, Origin origin) {
        context.findings().accept(Finding.note("debug-print", message).at(origin));
    }

    @Override
    public String image(String name) {
        return Images.placeholder(name);
    }

    @Override
    public String latestCommit(Path file) {
        Path git = context.programs()
                .onPath("git")
                .orElseThrow(() -> new StowageException("load_latest_git_commit needs git", "Install it."));
        Command.Result log = new Command(git, context.programs().workspace().environment())
                .in(file.resolveSibling(""))
                .args("--literal-pathspecs", "log", "-1", "--format=%H", "--", file.toString())
                .run();
        if (log.failed() || log.output().isBlank()) {
            throw new StowageException(
                    Origin.of(file), "load_latest_git_commit found no commit of this file", "Commit it.");
        }
        return log.output().strip();
    }
}
