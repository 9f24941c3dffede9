package dev.stowage.cluster;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Suggestions;
import dev.stowage.manifest.Text;
import dev.stowage.manifest.Yaml;
import io.fabric8.kubernetes.api.model.NamedContext;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Chooses a cluster as kubectl does. Fabric8's own reading would fall back to another cluster, let variables that
 * kubectl ignores redirect it, and drop a user's {@code as} and {@code tokenFile}.
 */
public final class Kubeconfig {
    private static final Path SERVICE_ACCOUNT = Path.of("/var/run/secrets/kubernetes.io/serviceaccount");
    private static final List<String> PEM_FILES = List.of("certificate-authority", "client-certificate", "client-key");
    private static final String CHECK = "Check it with: kubectl config view";

    /** One file's content; the first to define a name wins. */
    private record Part(JsonNode content, Optional<Path> file) {}

    private final List<Part> parts;
    private final String name;

    private Kubeconfig(List<Part> parts, String name) {
        this.parts = parts;
        this.name = name;
    }

    /**
     * Loads one context.
     *
     * @param file empty for {@code KUBECONFIG}, then {@code ~/.kube/config}, then the pod's service account
     * @param context empty for the current one
     */
    public static Config load(String file, String context, Map<String, String> environment) {
        String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
        String variable = environment.getOrDefault("KUBECONFIG", "");
        String files = !file.isEmpty() ? file : !variable.isEmpty() ? variable : home + "/.kube/config";
        List<Part> parts = (file.isEmpty() ? Arrays.stream(files.split(File.pathSeparator)) : Stream.of(file))
                .map(Path::of)
                .filter(path -> Files.exists(path) && !Files.isDirectory(path))
                .map(path -> new Part(Yaml.map(path), Optional.of(path.toAbsolutePath())))
                .toList();
        if (!parts.isEmpty()) {
            return new Kubeconfig(parts, files).choose(context, environment);
        }
        if (file.isEmpty() && context.isEmpty() && environment.containsKey("KUBERNETES_SERVICE_HOST")) {
            return inPod(SERVICE_ACCOUNT, environment);
        }
        throw new StowageException(
                "there is no kubeconfig at " + files,
                "Name one with --kubeconfig, or try a throwaway cluster with --sandbox.");
    }

    /** A kubeconfig that a tenant supplied. It may name no file and no program. */
    public static Config supplied(String text, Origin origin) {
        return new Kubeconfig(List.of(new Part(Yaml.map(text, origin), Optional.empty())), origin.file())
                .choose("", Map.of());
    }

    static Config inPod(Path account, Map<String, String> environment) {
        String host = environment.getOrDefault("KUBERNETES_SERVICE_HOST", "");
        ObjectNode cluster = Json.object()
                .put(
                        "server",
                        (host.contains(":") ? "[" + host + "]" : host) + ":"
                                + environment.getOrDefault("KUBERNETES_SERVICE_PORT", "443"))
                .put("certificate-authority-data", Access.encoded(Text.read(account.resolve("ca.crt"))));
        ObjectNode user =
                Json.object().put("tokenFile", account.resolve("token").toString());
        Config config = new Access(cluster, user, environment).toConfig();
        config.setNamespace(Text.read(account.resolve("namespace")).strip());
        return config;
    }

    private Config choose(String wanted, Map<String, String> environment) {
        String chosen = Stream.concat(
                        Stream.of(wanted), parts.stream().map(part -> Json.text(part.content(), "current-context")))
                .filter(candidate -> !candidate.isEmpty())
                .findFirst()
                .orElse("");
        JsonNode context = find("context", chosen).orElseThrow(() -> noContext(chosen));
        JsonNode cluster = require("cluster", context, chosen);
        JsonNode user = Json.text(context, "user").isEmpty() ? Json.object() : require("user", context, chosen);
        if (user.path("auth-provider").isObject()) {
            return withAuthProvider(chosen);
        }
        Config config = new Access(cluster, user, environment).toConfig();
        NamedContext current = new NamedContext();
        current.setName(chosen);
        config.setCurrentContext(current);
        config.setNamespace(Json.text(context, "namespace"));
        return config;
    }

    /** The older OIDC login, whose renewed tokens fabric8 writes back to the file as kubectl does. */
    private Config withAuthProvider(String context) {
        Config config = Config.empty();
        KubeConfigUtils.merge(
                config,
                context,
                parts.stream()
                        .flatMap(part -> part.file().stream())
                        .map(file -> KubeConfigUtils.parseConfig(file.toFile()))
                        .toArray(io.fabric8.kubernetes.api.model.Config[]::new));
        return config;
    }

    private JsonNode require(String kind, JsonNode context, String contextName) {
        return find(kind, Json.text(context, kind))
                .orElseThrow(() -> new StowageException(
                        "the context " + contextName + " names a " + kind + " that " + name + " does not define",
                        CHECK));
    }

    private Optional<JsonNode> find(String kind, String entryName) {
        return parts.stream()
                .flatMap(part -> Json.items(part.content(), kind + "s").stream()
                        .filter(entry -> Json.text(entry, "name").equals(entryName))
                        .limit(1)
                        .map(entry ->
                                withFiles(entry.get(kind) instanceof ObjectNode block ? block : Json.object(), part)))
                .findFirst();
    }

    /** Paths start at the file that names them. */
    private JsonNode withFiles(ObjectNode block, Part part) {
        if (part.file().isEmpty()) {
            Stream.concat(PEM_FILES.stream(), Stream.of("tokenFile", "exec", "auth-provider"))
                    .filter(block::hasNonNull)
                    .forEach(key -> {
                        throw new StowageException(
                                name + " uses " + key + ", which a supplied kubeconfig may not",
                                "Put a token or certificates in the kubeconfig itself.");
                    });
            return block;
        }
        Path file = part.file().get();
        for (String key : PEM_FILES) {
            if (!Json.text(block, key).isEmpty()
                    && Json.text(block, key + "-data").isEmpty()) {
                block.put(key + "-data", Access.encoded(Text.read(file.resolveSibling(Json.text(block, key)))));
            }
        }
        if (!Json.text(block, "tokenFile").isEmpty()) {
            block.put(
                    "tokenFile",
                    file.resolveSibling(Json.text(block, "tokenFile")).toString());
        }
        if (block.get("exec") instanceof ObjectNode exec
                && Json.text(exec, "command").contains("/")) {
            exec.put("command", file.resolveSibling(Json.text(exec, "command")).toString());
        }
        return block;
    }

    private StowageException noContext(String wanted) {
        List<String> known = parts.stream()
                .flatMap(part -> Json.items(part.content(), "contexts").stream())
                .map(entry -> Json.text(entry, "name"))
                .toList();
        return new StowageException(
                name + (wanted.isEmpty() ? " has no current context" : " has no context named " + wanted),
                known.isEmpty()
                        ? CHECK
                        : Suggestions.didYouMean(wanted, known) + "Choose one with --context: "
                                + String.join(", ", known));
    }
}
