package dev.stowage.source;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Suggestions;
import dev.stowage.manifest.Text;
import dev.stowage.manifest.Yaml;
import dev.stowage.programs.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** The repositories that the user has added to Helm. A tenant has none. */
record HelmSettings(Fetcher fetcher) {

    /** A repository's credentials; {@code anywhere} lets its archives on other servers have them too. */
    record Login(Credential credential, boolean anywhere) {}

    /** One of Helm's files: where its own variable says, else in Helm's folder. */
    static Path file(Workspace workspace, String variable, String name) {
        if (!workspace.variable(variable).isEmpty()) {
            return Path.of(workspace.variable(variable));
        }
        if (!workspace.variable("HELM_CONFIG_HOME").isEmpty()) {
            return Path.of(workspace.variable("HELM_CONFIG_HOME"), name);
        }
        String xdg = workspace.variable("XDG_CONFIG_HOME");
        String usual = System.getProperty("os.name").startsWith("Mac") ? "Library/Preferences" : ".config";
        return (xdg.isEmpty() ? workspace.home().resolve(usual) : Path.of(xdg))
                .resolve("helm")
                .resolve(name);
    }

    String urlOf(String alias) {
        List<JsonNode> entries = entries();
        return entries.stream()
                .filter(entry -> Json.text(entry, "name").equals(alias))
                .map(entry -> Json.text(entry, "url"))
                .findFirst()
                .orElseThrow(() -> new StowageException(
                        "Helm has no repository named " + alias,
                        Suggestions.didYouMean(
                                        alias,
                                        entries.stream()
                                                .map(entry -> Json.text(entry, "name"))
                                                .toList()) + "Give the repository's URL, or add it with: helm repo add "
                                + alias + " URL"));
    }

    Login loginFor(Location source) {
        return fetcher.given(source)
                .map(given -> new Login(given, false))
                .or(() -> entryFor(source).map(this::login))
                .orElse(new Login(Credential.basic(source.url(), "", ""), false));
    }

    /** A password saved for https is not sent over http. */
    private Optional<JsonNode> entryFor(Location source) {
        return entries().stream()
                .filter(entry -> {
                    Location saved = Location.of(Json.text(entry, "url"));
                    return saved.scheme().equals(source.scheme()) && source.isWithin(saved);
                })
                .max(Comparator.comparingInt(
                        entry -> Location.of(Json.text(entry, "url")).key().length()));
    }

    private Login login(JsonNode entry) {
        Credential credential = Credential.basic(
                        Json.text(entry, "url"), Json.text(entry, "username"), Json.text(entry, "password"))
                .with(new Credential.Tls(
                        pem(entry, "caFile"),
                        pem(entry, "certFile"),
                        pem(entry, "keyFile"),
                        Json.isTrue(entry, "insecure_skip_tls_verify")));
        return new Login(credential, Json.isTrue(entry, "pass_credentials_all"));
    }

    private static String pem(JsonNode entry, String key) {
        return Json.text(entry, key).isEmpty() ? "" : Text.read(Path.of(Json.text(entry, key)));
    }

    private List<JsonNode> entries() {
        Path file = file(fetcher.workspace(), "HELM_REPOSITORY_CONFIG", "repositories.yaml");
        return fetcher.isConfined() || !Files.isRegularFile(file)
                ? List.of()
                : Json.items(Yaml.map(file), "repositories");
    }
}
