package dev.stowage.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Yaml;
import dev.stowage.programs.Parallel;
import dev.stowage.testing.TestCluster;
import dev.stowage.testing.Tree;
import io.fabric8.kubernetes.client.Config;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Each kind of login, against the real API server. */
class KubeconfigTest {
    private static final String EXEC =
            "exec: {apiVersion: client.authentication.k8s.io/v1, command: ./plugin, args: ['$HOME; x'], provideClusterInfo: true}";

    @TempDir
    Path folder;

    private final Map<String, String> environment = new HashMap<>(Map.of("PATH", System.getenv("PATH")));
    private String token;
    private String server;

    @BeforeEach
    void findTheServer() {
        token = Json.text(Yaml.map(TestCluster.sandbox().kubeconfig()).at("/users/0/user/token"));
        server = "server: '" + TestCluster.cluster().server() + "', certificate-authority: ca.crt";
        Tree.add(folder, "ca.crt", TestCluster.sandbox().certificates().certificate());
    }

    private Config load(String cluster, String user) {
        Tree.add(folder, "config", """
                current-context: here
                contexts: [{name: here, context: {cluster: c, user: u, namespace: team}}]
                clusters: [{name: c, cluster: {%s}}]
                users: [{name: u, user: {%s}}]
                """.formatted(cluster, user));
        return Kubeconfig.load(folder.resolve("config").toString(), "", environment);
    }

    private static String whoAmI(Cluster cluster) {
        JsonNode review =
                Json.object().put("apiVersion", "authentication.k8s.io/v1").put("kind", "SelfSubjectReview");
        return Json.text(
                cluster.send(Request.create("/apis/authentication.k8s.io/v1/selfsubjectreviews", review)),
                "status",
                "userInfo",
                "username");
    }

    private static String whoAmI(Config config) {
        try (Cluster cluster = new Cluster(config)) {
            return whoAmI(cluster);
        }
    }

    /** The plugin notes each call, chatters on standard error, and answers with the file {@code status}. */
    private void plugin(String status) {
        Tree.add(folder, "status", status, "plugin", """
                #!/bin/sh
                cd "$(dirname "$0")"
                echo "$1 $KUBERNETES_EXEC_INFO" >>calls
                echo "logging in" >&2
                echo '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": '"$(cat status)}"
                """);
        assertThat(folder.resolve("plugin").toFile().setExecutable(true)).isTrue();
    }

    @Test
    void theFirstFileToDefineANameWinsAndNoOtherContextStandsIn() {
        load(server, "token: " + token);
        Tree.add(
                folder, "first", "\uFEFFcontexts: [{name: here, context: {cluster: c, user: u, namespace: mine}}]\r\n");
        environment.put("KUBECONFIG", folder + "/absent:" + folder + "/first:" + folder + "/config");
        try (Cluster cluster = new Cluster(Kubeconfig.load("", "", environment))) {
            assertThat(cluster.defaultNamespace()).isEqualTo("mine");
            assertThat(cluster.context()).isEqualTo("here");
            assertThat(whoAmI(cluster)).isEqualTo("admin");
        }
        assertThatThrownBy(() -> Kubeconfig.load("", "hree", environment)).hasMessageContaining("Did you mean here?");
    }

    @Test
    void aUserWhoImpersonatesActsAsTheOther() {
        assertThat(whoAmI(load(server, "token: " + token + ", as: reader, as-groups: [team]")))
                .isEqualTo("reader");
        try (Cluster cluster = new Cluster(load(server, "token: " + token + ", as: reader"))) {
            assertThatThrownBy(() -> whoAmI(cluster.as("someone"))).hasMessageContaining("already impersonates reader");
        }
    }

    @Test
    void aPodsTokenIsReadAgainWhenItIsRefused() {
        Tree.add(folder, "token", "expired", "namespace", "system\n");
        Map<String, String> pod = Map.of(
                "KUBERNETES_SERVICE_HOST",
                "127.0.0.1",
                "KUBERNETES_SERVICE_PORT",
                "" + TestCluster.sandbox().port());
        try (Cluster cluster = new Cluster(Kubeconfig.inPod(folder, pod))) {
            assertThatThrownBy(() -> whoAmI(cluster)).hasMessageContaining("Log in again");
            Tree.add(folder, "token", token + "\n");
            assertThat(whoAmI(cluster)).isEqualTo("admin");
            assertThat(cluster.defaultNamespace()).isEqualTo("system");
        }
    }

    @Test
    void aPluginRunsWithoutAShellAndAgainOnlyWhenItsTokenIsRefused() throws IOException {
        plugin("{\"token\": \"revoked\"}");
        try (Cluster cluster = new Cluster(load(server, EXEC))) {
            plugin("{\"token\": \"" + token + "\", \"expirationTimestamp\": \"2999-01-01T00:00:00Z\"}");
            assertThat(Parallel.map(Collections.nCopies(20, cluster), 20, KubeconfigTest::whoAmI))
                    .containsOnly("admin");
        }
        assertThat(Files.readAllLines(folder.resolve("calls")))
                .hasSize(2)
                .allSatisfy(call -> assertThat(call)
                        .startsWith("$HOME; x {")
                        .contains("\"interactive\":false", TestCluster.cluster().server()));
    }

    @Test
    void aPluginRunsAgainWhenItsTokenExpires() {
        plugin("{\"token\": \"old\", \"expirationTimestamp\": \"2001-01-01T00:00:00Z\"}");
        Config config = load(server, EXEC);
        plugin("{\"token\": \"new\"}");
        assertThat(config.getOauthTokenProvider().getToken()).isEqualTo("new");
    }

    @Test
    void aPluginThatFailsStopsTheRun() {
        assertThatThrownBy(() -> load(server, "exec: {command: no-such-plugin, installHint: Ask the platform team.}"))
                .hasMessageContaining("no-such-plugin is not on PATH\nAsk the platform team.");
        assertThatThrownBy(() -> load(server, "exec: {command: 'false'}"))
                .hasMessageContaining("failed with exit code 1");
        plugin("{\"token\": hunter2}");
        assertThatThrownBy(() -> load(server, EXEC))
                .hasMessageContaining("gave no credential")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aServerWithAnUnknownCertificateIsRefusedInWords() {
        String unknown = "server: '" + TestCluster.cluster().server() + "'";
        assertThatThrownBy(() -> whoAmI(load(unknown, "token: " + token)))
                .hasMessageContaining("its certificate is not trusted");
        assertThat(whoAmI(load(unknown + ", insecure-skip-tls-verify: true", "token: " + token)))
                .isEqualTo("admin");
    }

    @Test
    void theKubeconfigsProxyIsUsedWithItsPassword() throws IOException {
        try (TunnelProxy proxy = new TunnelProxy(TestCluster.sandbox().port())) {
            assertThat(whoAmI(load(
                            server + ", proxy-url: 'http://ada:sesame@127.0.0.1:" + proxy.port() + "'",
                            "token: " + token)))
                    .isEqualTo("admin");
            assertThat(proxy.heard())
                    .contains(
                            "CONNECT 127.0.0.1:" + TestCluster.sandbox().port(),
                            Base64.getEncoder().encodeToString("ada:sesame".getBytes(UTF_8)));
        }
    }

    @Test
    void theEnvironmentsProxyIsUsedButNotForLoopback() throws IOException {
        try (TunnelProxy proxy = new TunnelProxy(TestCluster.sandbox().port())) {
            environment.put("https_proxy", "127.0.0.1:" + proxy.port());
            environment.put("NO_PROXY", "*.example.com, 10.0.0.0/8");
            assertThat(whoAmI(load(server, "token: " + token))).isEqualTo("admin");
            assertThat(proxy.heard()).isEmpty();
            assertThat(whoAmI(load(
                            "server: 'https://cluster.invalid', insecure-skip-tls-verify: true", "token: " + token)))
                    .isEqualTo("admin");
            assertThat(proxy.heard()).contains("CONNECT cluster.invalid:443");
        }
    }

    @Test
    void aTenantsKubeconfigNamesNoFileAndNoProgram() throws IOException {
        Origin secret = new Origin("the Secret", 0);
        String plain = Files.readString(TestCluster.sandbox().kubeconfig());
        assertThat(whoAmI(Kubeconfig.supplied(plain, secret))).isEqualTo("admin");
        for (String key : List.of("exec", "tokenFile", "client-key", "auth-provider")) {
            assertThatThrownBy(() -> Kubeconfig.supplied(plain.replace("\"token\"", '"' + key + '"'), secret))
                    .hasMessageContaining("uses " + key);
        }
    }
}
