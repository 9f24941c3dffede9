package dev.stowage.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Text;
import dev.stowage.programs.Proxies;
import io.fabric8.kubernetes.client.Config;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** A kubeconfig's cluster and user, turned into the HTTP client's settings with the meaning that kubectl gives them. */
record Access(JsonNode cluster, JsonNode user, Map<String, String> environment) {

    Config toConfig() {
        Config config = Config.empty();
        describeServer(config);
        logIn(config);
        if (!Json.text(user, "as").isEmpty()) {
            Map<String, List<String>> extras = new HashMap<>();
            user.path("as-user-extra").forEachEntry((key, values) -> extras.put(key, Json.texts(values)));
            config.setImpersonateUsername(Json.text(user, "as"));
            config.setImpersonateGroups(Json.texts(user, "as-groups").toArray(String[]::new));
            config.setImpersonateExtras(extras);
        }
        return config;
    }

    private void describeServer(Config config) {
        String written = Json.text(cluster, "server");
        URI server = url(written.contains("://") ? written : "https://" + written);
        config.setMasterUrl(server.toString());
        config.setTrustCerts(Json.isTrue(cluster, "insecure-skip-tls-verify"));
        config.setDisableHostnameVerification(config.isTrustCerts());
        ifSet(cluster, "certificate-authority-data", config::setCaCertData);
        ifSet(cluster, "tls-server-name", config::setTlsServerName);
        String own = Json.text(cluster, "proxy-url");
        Optional<URI> proxy = own.isEmpty()
                ? Proxies.choose(server, environment)
                : Optional.of(Proxies.parse(own, "the kubeconfig's proxy-url"));
        proxy.ifPresent(chosen -> {
            if (!chosen.getScheme().equals("http")) {
                throw new StowageException(
                        "the cluster is behind a " + chosen.getScheme() + " proxy, and only http proxies are supported",
                        "Use an http proxy, or run kubectl proxy and name that as the server.");
            }
            config.setHttpProxy(chosen.toString());
            config.setHttpsProxy(chosen.toString());
        });
    }

    private void logIn(Config config) {
        ifSet(user, "client-certificate-data", config::setClientCertData);
        ifSet(user, "client-key-data", config::setClientKeyData);
        ifSet(user, "username", config::setUsername);
        ifSet(user, "password", config::setPassword);
        if (!Json.text(user, "tokenFile").isEmpty()) {
            // The kubelet rotates a pod's token well before it expires.
            Supplier<Tokens.Token> read = () -> new Tokens.Token(
                    Text.read(Path.of(Json.text(user, "tokenFile"))).strip(),
                    Instant.now().plusSeconds(60));
            config.setOauthTokenProvider(new Tokens(read.get(), read));
        } else if (!Json.text(user, "token").isEmpty()) {
            config.setOauthToken(Json.text(user, "token").strip());
        } else if (user.path("exec").isObject() && config.getClientKeyData() == null) {
            ExecPlugin plugin = new ExecPlugin(user.get("exec"), cluster, environment);
            JsonNode status = plugin.run();
            ifSet(
                    status,
                    "token",
                    _ -> config.setOauthTokenProvider(
                            new Tokens(ExecPlugin.tokenOf(status), () -> ExecPlugin.tokenOf(plugin.run()))));
            ifSet(status, "clientCertificateData", pem -> config.setClientCertData(encoded(pem)));
            ifSet(status, "clientKeyData", pem -> config.setClientKeyData(encoded(pem)));
        }
        if (config.getClientKeyData() != null) {
            config.setClientKeyAlgo(Config.getKeyAlgorithm(null, config.getClientKeyData()));
        }
    }

    static String encoded(String pem) {
        return Base64.getEncoder().encodeToString(pem.getBytes(UTF_8));
    }

    private static URI url(String text) {
        try {
            URI uri = URI.create(text);
            if (uri.getHost() != null) {
                return uri;
            }
        } catch (IllegalArgumentException _) {
            // Reported below.
        }
        throw new StowageException("the kubeconfig's server is not a URL", "Write it as https://HOST:PORT.");
    }

    private static void ifSet(JsonNode block, String key, Consumer<String> use) {
        if (!Json.text(block, key).isEmpty()) {
            use.accept(Json.text(block, key));
        }
    }
}
