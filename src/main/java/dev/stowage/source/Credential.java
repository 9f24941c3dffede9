package dev.stowage.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Digest;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What opens the sources at or under a URL. Any part may be empty.
 *
 * @param sshKey a private key, for git
 * @param knownHosts the host keys that go with it, as in a known_hosts file
 */
public record Credential(String url, String username, String password, String sshKey, String knownHosts, Tls tls) {
    private static final String BEARER = "<bearer>";

    /** Certificates and a key, as PEM text. */
    public record Tls(String authorities, String certificate, String key, boolean unverified) {
        public static final Tls DEFAULT = new Tls("", "", "", false);

        @Override
        public String toString() {
            return "TLS settings";
        }
    }

    public static Credential basic(String url, String username, String password) {
        return new Credential(url, username, password, "", "", Tls.DEFAULT);
    }

    public static Credential bearer(String url, String token) {
        return basic(url, BEARER, token.strip());
    }

    /** Reads a Kubernetes Secret's decoded data, by the keys that Flux and Argo CD use, or a registry's pull Secret. */
    public static Credential fromSecret(String url, Map<String, String> data) {
        Function<String, String> value = keys -> Stream.of(keys.split(" "))
                .filter(data::containsKey)
                .findFirst()
                .map(data::get)
                .orElse("");
        Credential login = data.containsKey("bearerToken")
                ? bearer(url, value.apply("bearerToken"))
                : DockerSettings.stored(
                                DockerSettings.parse(
                                        value.apply(".dockerconfigjson"), "the Secret's .dockerconfigjson"),
                                Location.of(url))
                        .orElse(basic(
                                url,
                                value.apply("username").strip(),
                                value.apply("password").replaceFirst("[\r\n]+$", "")));
        return new Credential(
                url,
                login.username,
                login.password,
                value.apply("identity sshPrivateKey ssh-privatekey"),
                value.apply("known_hosts"),
                new Tls(
                        value.apply("ca.crt caFile"),
                        value.apply("tls.crt certFile tlsClientCertData"),
                        value.apply("tls.key keyFile tlsClientCertKey"),
                        false));
    }

    public Credential with(Tls other) {
        return new Credential(url, username, password, sshKey, knownHosts, other);
    }

    boolean hasLogin() {
        return !username.isEmpty() || !password.isEmpty();
    }

    boolean isBearer() {
        return username.equals(BEARER);
    }

    /** What must never be shown. A long user name that stands alone is a token. */
    List<String> secrets() {
        return List.of(
                hasLogin() ? header().replaceFirst("\\w+ ", "") : "",
                password.isEmpty() && username.length() >= 20 ? username : password,
                sshKey,
                tls.key());
    }

    String digest() {
        return Digest.of(
                username,
                password,
                sshKey,
                knownHosts,
                tls.authorities(),
                tls.certificate(),
                tls.key(),
                String.valueOf(tls.unverified()));
    }

    /** The value of an Authorization header, or empty. */
    String header() {
        if (isBearer()) {
            return "Bearer " + password;
        }
        return hasLogin()
                ? "Basic " + Base64.getEncoder().encodeToString((username + ":" + password).getBytes(UTF_8))
                : "";
    }

    @Override
    public String toString() {
        return "credentials for " + Location.of(url);
    }
}
