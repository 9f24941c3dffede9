package dev.stowage.read.flux;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Yaml;
import dev.stowage.source.Credential;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Reads the Secrets that Flux's sources name. */
final class Credentials {
    private Credentials() {}

    static Optional<Credential> of(String url, Map<String, String> secret) {
        UnaryOperator<String> entry = keys -> Stream.of(keys.split(" ", -1))
                .filter(secret::containsKey)
                .findFirst()
                .map(secret::get)
                .orElse("");
        Credential.Tls tls = new Credential.Tls(
                entry.apply("ca.crt caFile"), entry.apply("tls.crt certFile"), entry.apply("tls.key keyFile"), false);
        Credential credential = registryLogin(url, entry.apply(".dockerconfigjson"))
                .orElse(new Credential(
                        url,
                        entry.apply("username"),
                        entry.apply("password"),
                        entry.apply("identity"),
                        entry.apply("known_hosts"),
                        tls))
                .with(tls);
        return Optional.of(credential).filter(found -> !found.equals(Credential.basic(url, "", "")));
    }

    private static Optional<Credential> registryLogin(String url, String dockerConfig) {
        return Yaml.map(dockerConfig, new Origin(".dockerconfigjson", 1))
                .path("auths")
                .propertyStream()
                .filter(login -> host(login.getKey()).equals(host(url)))
                .findFirst()
                .map(Map.Entry::getValue)
                .map(login -> {
                    String pair = login.has("username")
                            ? Json.text(login, "username") + ":" + Json.text(login, "password")
                            : new String(
                                    org.apache.commons.codec.binary.Base64.decodeBase64(Json.text(login, "auth")),
                                    UTF_8);
                    return Credential.basic(
                            url, pair.replaceFirst("(?s):.*", ""), pair.substring(pair.indexOf(':') + 1));
                });
    }

    private static String host(String url) {
        return url.replaceFirst("^\\w+://", "")
                .replaceFirst("/.*", "")
                .replaceFirst("^(index|registry-1)\\.docker\\.io$", "docker.io");
    }
}
