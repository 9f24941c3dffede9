package dev.stowage.read.kluctl;

import dev.stowage.manifest.Document;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Lazy;
import dev.stowage.read.Fields;
import dev.stowage.read.ReadContext;
import dev.stowage.read.gitops.UnsupportedException;
import dev.stowage.read.kluctl.jinja.Jinja;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Loads a {@code vars} list. Each entry sees the variables of those before it. */
final class Variables {
    private static final List<String> SUPPORTED =
            List.of("values", "file", "git", "systemEnvVars", "clusterConfigMap", "clusterSecret", "clusterObject");
    private static final List<String> UNSUPPORTED =
            List.of("gitFiles", "http", "vault", "awsSecretsManager", "gcpSecretManager", "azureKeyVault");
    private static final List<String> SOURCES =
            Stream.concat(SUPPORTED.stream(), UNSUPPORTED.stream()).toList();
    private static final List<String> KEYS = Stream.concat(
                    SOURCES.stream(),
                    Stream.of("when", "ignoreMissing", "noOverride", "sensitive", "multidoc", "targetPath"))
            .toList();
    private static final Set<String> SENSITIVE = Set.of("systemEnvVars", "clusterSecret", "clusterObject");

    private final Templates templates;
    private final ReadContext context;

    Variables(Templates templates) {
        this.templates = templates;
        this.context = templates.context();
    }

    Scope load(Fields list, Scope start) {
        Scope scope = start;
        for (Fields written : list.items()) {
            JsonNode rendered = Templates.renderStrings(
                    written.requireKeys(KEYS).value(), templates.jinja(scope), new Lazy<>(written::origin));
            Fields entry = new Fields(written.locate(), written.path(), rendered);
            if (templates.holds(entry.get("when"), scope)) {
                ObjectNode loaded = loadEntry(entry, scope);
                scope = scope.with(
                        entry.get("noOverride").flag(false)
                                ? Json.merge(loaded, scope.variables())
                                : Json.merge(scope.variables(), loaded));
            }
        }
        return scope;
    }

    private ObjectNode loadEntry(Fields entry, Scope scope) {
        List<String> kinds = SOURCES.stream().filter(entry.value()::has).toList();
        if (kinds.size() != 1) {
            throw entry.fault(
                    "an entry of vars needs exactly one source", "Use one of " + String.join(", ", SUPPORTED) + ".");
        }
        String kind = kinds.getFirst();
        Fields source = entry.get(kind);
        if (UNSUPPORTED.contains(kind)) {
            throw new UnsupportedException(
                    source.origin(),
                    "the vars source " + kind,
                    "Fetch them before the run, and pass them with systemEnvVars, a file or --arg.");
        }
        if (context.sources().isConfined() && (kind.equals("systemEnvVars") || kind.startsWith("cluster"))) {
            throw source.fault(
                    "vars from " + kind + " would be read with the controller's own rights", "Use a file or args.");
        }
        Optional<JsonNode> found = switch (kind) {
            case "values" -> Optional.of(source.value());
            case "file" -> file(entry, source, scope);
            case "git" -> {
                Path root = Remotes.git(source, "path", context.sources());
                yield file(entry, source.get("path"), Scope.top(root, root, scope.variables()));
            }
            case "systemEnvVars" -> environment(entry, source);
            default -> new ClusterVariables(entry, source, context.target(), templates.jinja(scope)).load(kind);
        };
        if (entry.get("sensitive").flag(SENSITIVE.contains(kind))) {
            found.ifPresent(context.redactor()::hideAll);
        }
        return found.map(value -> placed(value, entry, source)).orElse(Json.object());
    }

    private static ObjectNode placed(JsonNode value, Fields entry, Fields source) {
        JsonNode placed = value;
        // A ConfigMap or Secret may have a targetPath of its own. Elsewhere that would be a variable's name.
        boolean own = source.path().getLast().startsWith("cluster");
        for (Fields path : (own ? List.of(source, entry) : List.of(entry))
                .stream().map(owner -> owner.get("targetPath")).toList()) {
            if (path.isPresent()) {
                placed =
                        FieldPath.wrap(FieldPath.parse(path.text(), path::fault).keys(path::fault), placed);
            }
        }
        if (!placed.isObject() && !placed.isNull()) {
            throw source.fault("these vars are not a map", "Add a targetPath to say where they go.");
        }
        return placed instanceof ObjectNode map ? map : Json.object();
    }

    private Optional<JsonNode> file(Fields entry, Fields name, Scope scope) {
        Jinja jinja = templates.jinja(scope);
        Optional<Path> file = jinja.find(name.text().replaceFirst("^\\./", ""), scope.folder());
        if (file.isEmpty()) {
            return missing(entry, name, "the file " + name.text() + " does not exist");
        }
        return Optional.of(content(entry, templates.documents(file.get(), scope)));
    }

    private Optional<JsonNode> environment(Fields entry, Fields names) {
        if (names.value().isObject()) {
            ObjectNode values = Json.object();
            names.value()
                    .propertyNames()
                    .forEach(key -> environment(entry, names.get(key)).ifPresent(value -> values.set(key, value)));
            return Optional.of(values);
        }
        String[] parts = names.text().split(":", 2);
        String text = context.programs().workspace().environment().get(parts[0]);
        if (text == null && parts.length == 1) {
            return missing(entry, names, "the environment variable " + parts[0] + " is not set");
        }
        if (text == null && parts[1].isEmpty()) {
            return Optional.of(StringNode.valueOf(""));
        }
        try {
            return Optional.of(Templates.value(text != null ? text : parts[1], new Origin(parts[0], 0)));
        } catch (StowageException _) {
            throw names.fault(
                    "the environment variable " + parts[0] + " is not valid YAML",
                    "Put quotes around its value, inside the variable.");
        }
    }

    static JsonNode content(Fields entry, List<Document> documents) {
        return entry.get("multidoc").flag(false)
                ? Json.array().addAll(documents.stream().map(Document::value).toList())
                : documents.isEmpty() ? Json.object() : documents.getFirst().value();
    }

    static Optional<JsonNode> missing(Fields entry, Fields place, String problem) {
        if (!entry.get("ignoreMissing").flag(false)) {
            throw place.fault(problem, "Provide it, or add ignoreMissing: true.");
        }
        return Optional.empty();
    }
}
