package dev.stowage.controller;

import static dev.stowage.controller.TestProject.configMap;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Text;
import dev.stowage.programs.Workspace;
import dev.stowage.testing.Browser;
import dev.stowage.testing.Cli;
import dev.stowage.testing.TestCluster;
import dev.stowage.testing.Tree;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code stowage ui} as a process, beside a controller, and seen through Chromium. */
class UiTest {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    @TempDir
    Path folder;

    final String namespace = Accounts.tenant();
    Process ui;

    @AfterEach
    void stop() {
        if (ui != null) {
            ui.destroyForcibly().onExit().join();
        }
    }

    String start(String kubeconfig) {
        Path log = folder.resolve("ui.log");
        Path file = Workspace.write(folder.resolve("kubeconfig"), kubeconfig.getBytes(UTF_8));
        ui = Cli.process(Map.of("KUBECONFIG", file.toString()))
                .args("ui", "-n", namespace)
                .start(log);
        TestCluster.await("its address", () -> !ui.isAlive() || Text.read(log).contains("Ctrl-C"));
        assertThat(Text.read(log)).startsWith("http://127.0.0.1:");
        return Text.read(log).lines().findFirst().orElseThrow();
    }

    @Test
    void showsProjectsUnitsOrderAndFindingsAsTheyChange() {
        String home = TestCluster.newNamespace();
        Replica.install(home, "--set", "watchNamespaces={" + namespace + "}");
        Accounts.grant("ClusterRoleBinding", namespace, "platform");
        TestProject project = new TestProject(namespace, "platform");
        try (Browser browser = new Browser(folder);
                GitServer git = new GitServer(folder.resolve("git"));
                Replica _ = new Replica(folder.resolve("controller"), home)) {
            Cli.run(
                            "apply",
                            Tree.lay(folder.resolve("by-hand"), "map.yaml", configMap("by-hand", "one")),
                            "-n",
                            namespace)
                    .expect(0);
            git.push(
                    "platform",
                    "stowage.yaml",
                    "name: platform\nunits: [{name: operator, path: operator}, {name: shop, path: shop}, {name: reports, path: reports, dependsOn: [shop]}]",
                    "operator/crd.yaml",
                    Widgets.crd(namespace, "size: {type: integer}"),
                    "shop/widget.yaml",
                    Widgets.widget(namespace, "ours", "size: 1"),
                    "reports/map.yaml",
                    configMap("reports", "one"));
            project.create(git.url("platform"), "serviceAccountName: platform");
            browser.open(start(Accounts.kubeconfig(namespace, "platform")));

            browser.await("h1", "1 applied");
            assertThat(browser.text("nav a"))
                    .contains(namespace + "/by-hand", "deployed", namespace + "/platform", "3 units");
            browser.click("nav a[href$=platform]");
            browser.await(".graph aside", "shop follows operator");
            assertThat(browser.text(".graph aside")).contains("its CRD must be established", "reports follows shop");
            assertThat(browser.text(".node .label").lines()).containsExactlyInAnyOrder("operator", "shop", "reports");

            git.push("platform", "shop/widget.yaml", Widgets.widget(namespace, "ours", "size: 1, '" + MARKUP + "': 2"));
            browser.await(".findings", "invalid-object");
            assertThat(browser.text(".findings")).contains("shop/widget.yaml:1", MARKUP);
            browser.await("nav a:first-child", "refused");
            browser.photograph(Path.of("target/ui.png"));

            browser.type("input", "by-h");
            assertThat(browser.text("nav a")).doesNotContain("platform");
            browser.click("nav a");
            browser.await(".project", "Applied from the command line.");
            TestCluster.cluster().send(Request.delete(Resource.CONFIG_MAPS.path(namespace, "by-hand"), ""));
            browser.await("table", "by-hand was deleted");
            assertThat(browser.errors()).isEmpty();

            stop();
            browser.await("[role=alert]", "does not answer");
        } finally {
            project.delete();
        }
    }

    @Test
    void servesOnlyWhoeverHasItsAddressAndOnlyWhatTheUserMaySee() {
        Cli.run("apply", Tree.lay(folder.resolve("hidden"), "map.yaml", configMap("hidden", "one")), "-n", namespace)
                .expect(0);
        TestCluster.put(namespace, "{apiVersion: v1, kind: ServiceAccount, metadata: {name: nobody}}");
        URI url = URI.create(start(Accounts.kubeconfig(namespace, "nobody")));

        assertThat(send("GET", url.resolve("projects")).body()).contains("secrets is forbidden", "\"projects\":[]");
        assertThat(send("GET", url.resolve("project?" + namespace + "/hidden")).body())
                .contains("\"units\":[]");
        assertThat(send("GET", url.resolve("/projects")).statusCode()).isEqualTo(404);
        assertThat(send("GET", url.resolve("/")).body()).doesNotContain(url.getPath());
        assertThat(send("POST", url.resolve("projects")).statusCode()).isEqualTo(405);
    }

    private static HttpResponse<String> send(String method, URI url) {
        try (HttpClient http = HttpClient.newHttpClient()) {
            return http.sendAsync(
                            HttpRequest.newBuilder(url)
                                    .method(method, HttpRequest.BodyPublishers.noBody())
                                    .build(),
                            HttpResponse.BodyHandlers.ofString())
                    .join();
        }
    }
}
