package dev.stowage.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Command;
import dev.stowage.programs.Programs;
import dev.stowage.programs.Workspace;
import java.io.Console;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A kubeconfig's credential plugin, run by client-go's contract.
 *
 * @param exec the user's {@code exec} block
 * @param cluster the cluster's block, which the plugin may ask to be shown
 */
record ExecPlugin(JsonNode exec, JsonNode cluster, Map<String, String> environment) {

    /** The status of its ExecCredential. */
    JsonNode run() {
        boolean interactive = Optional.ofNullable(System.console())
                        .filter(Console::isTerminal)
                        .isPresent()
                && !Json.text(exec, "interactiveMode").equals("Never");
        if (!interactive && Json.text(exec, "interactiveMode").equals("Always")) {
            throw failure("needs a terminal", "Run this from one, or use other credentials.");
        }
        Command command = new Command(program(), environment)
                .args(Json.texts(exec, "args"))
                .talkingToUser(interactive);
        Json.items(exec, "env")
                .forEach(variable -> command.env(Json.text(variable, "name"), Json.text(variable, "value")));
        Command.Result result = command.env(
                        "KUBERNETES_EXEC_INFO", information(interactive).toString())
                .run();
        if (result.failed()) {
            throw failure(
                    "failed with exit code " + result.exitCode(), "Log in again, then check it with: kubectl version");
        }
        try {
            JsonNode reply = Json.parse(result.output().getBytes(UTF_8));
            if (Json.text(reply, "apiVersion").equals(Json.text(exec, "apiVersion"))
                    && !(Json.text(reply, "status", "token") + Json.text(reply, "status", "clientKeyData")).isEmpty()) {
                return reply.path("status");
            }
        } catch (JacksonException _) {
            // The parser's message may quote the token.
        }
        throw failure(
                "gave no credential of version " + Json.text(exec, "apiVersion"), "Check it with: kubectl version");
    }

    static Tokens.Token tokenOf(JsonNode status) {
        try {
            return new Tokens.Token(
                    Json.text(status, "token"),
                    OffsetDateTime.parse(Json.text(status, "expirationTimestamp"))
                            .toInstant());
        } catch (DateTimeParseException _) {
            return new Tokens.Token(Json.text(status, "token"), Instant.MAX);
        }
    }

    private Path program() {
        String name = Json.text(exec, "command");
        return name.contains("/")
                ? Path.of(name)
                : new Programs(new Workspace(environment), false, _ -> {})
                        .onPath(name)
                        .orElseThrow(() -> failure(
                                "is not on PATH",
                                Json.textOr("Install it.", exec, "installHint").strip()));
    }

    private ObjectNode information(boolean interactive) {
        ObjectNode request =
                Json.object().put("apiVersion", Json.text(exec, "apiVersion")).put("kind", "ExecCredential");
        ObjectNode spec = request.putObject("spec").put("interactive", interactive);
        if (Json.isTrue(exec, "provideClusterInfo")) {
            ObjectNode shown = spec.putObject("cluster");
            List.of("server", "tls-server-name", "insecure-skip-tls-verify", "certificate-authority-data", "proxy-url")
                    .stream()
                    .filter(cluster::has)
                    .forEach(key -> shown.set(key, cluster.get(key)));
            Json.items(cluster, "extensions").stream()
                    .filter(extension -> Json.text(extension, "name").equals("client.authentication.k8s.io/exec"))
                    .forEach(extension -> shown.set("config", extension.get("extension")));
        }
        return request;
    }

    private StowageException failure(String what, String remedy) {
        return new StowageException(
                "the kubeconfig's credential plugin " + Json.text(exec, "command") + " " + what, remedy);
    }
}
