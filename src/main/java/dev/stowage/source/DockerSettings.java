package dev.stowage.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Text;
import dev.stowage.programs.Command;
import dev.stowage.programs.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Logins in the format of Docker's config.json, which {@code helm registry login} and Kubernetes also write. */
final class DockerSettings {
    /** The user name that marks a password as a refresh token. */
    static final String IDENTITY_TOKEN = "<token>";

    private DockerSettings() {}

    /** The user's own login: Helm's, else Docker's. */
    static Optional<Credential> ofUser(Fetcher fetcher, Location registry) {
        Workspace workspace = fetcher.workspace();
        String moved = workspace.variable("DOCKER_CONFIG");
        Path docker = (moved.isEmpty() ? workspace.home().resolve(".docker") : Path.of(moved)).resolve("config.json");
        return Stream.of(HelmSettings.file(workspace, "HELM_REGISTRY_CONFIG", "registry/config.json"), docker)
                .filter(file -> !fetcher.isConfined() && Files.isRegularFile(file))
                .map(file -> parse(Text.read(file), file.toString()))
                .flatMap(settings ->
                        fromHelper(fetcher, settings, registry).or(() -> stored(settings, registry)).stream())
                .findFirst();
    }

    static JsonNode parse(String json, String name) {
        try {
            return Json.parse(json.getBytes(UTF_8));
        } catch (JacksonException _) {
            // The parser's message may quote a password.
            throw new StowageException(name + " is not valid JSON", "Log in to the registry again.");
        }
    }

    static Optional<Credential> stored(JsonNode settings, Location registry) {
        return entryFor(settings.path("auths"), registry)
                .map(entry -> {
                    String token = Json.text(entry, "identitytoken");
                    String[] pair = decoded(Json.text(entry, "auth")).split(":", 2);
                    if (!token.isEmpty()) {
                        return Credential.basic(registry.url(), IDENTITY_TOKEN, token);
                    }
                    return pair.length == 2
                            ? Credential.basic(registry.url(), pair[0], pair[1])
                            : Credential.basic(
                                    registry.url(), Json.text(entry, "username"), Json.text(entry, "password"));
                })
                .filter(Credential::hasLogin);
    }

    /** A helper that is absent or knows nothing is no fault, since the source may be public. */
    private static Optional<Credential> fromHelper(Fetcher fetcher, JsonNode settings, Location registry) {
        String helper = entryFor(settings.path("credHelpers"), registry)
                .map(Json::text)
                .orElse(Json.text(settings, "credsStore"));
        String server = registry.server().equals("docker.io") ? "https://index.docker.io/v1/" : registry.host();
        return Optional.of(helper)
                .filter(name -> name.matches("[\\w.-]+"))
                .flatMap(name -> fetcher.programs().onPath("docker-credential-" + name))
                .map(program -> new Command(program, fetcher.workspace().environment())
                        .args("get")
                        .input(server.getBytes(UTF_8))
                        .timeLimit(Duration.ofMinutes(1))
                        .run())
                .filter(result -> !result.failed())
                .map(result -> parse(result.output(), "the answer of docker-credential-" + helper))
                .map(answer ->
                        Credential.basic(registry.url(), Json.text(answer, "Username"), Json.text(answer, "Secret")))
                .filter(Credential::hasLogin);
    }

    private static Optional<JsonNode> entryFor(JsonNode byServer, Location registry) {
        return byServer.propertyStream()
                .filter(entry -> registry.isWithin(Location.of(entry.getKey().replaceFirst("/v[12]/?$", ""))))
                .max(Comparator.comparingInt(
                        entry -> Location.of(entry.getKey()).path().length()))
                .map(Map.Entry::getValue);
    }

    private static String decoded(String base64) {
        try {
            return new String(Base64.getMimeDecoder().decode(base64), UTF_8);
        } catch (IllegalArgumentException _) {
            return "";
        }
    }
}
