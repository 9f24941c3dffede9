package dev.stowage.controller;

import static dev.stowage.controller.TestProject.configMap;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Json;
import dev.stowage.programs.Parallel;
import dev.stowage.programs.Workspace;
import dev.stowage.source.TestRegistry;
import dev.stowage.state.Lease;
import dev.stowage.testing.Cli;
import dev.stowage.testing.TestCluster;
import dev.stowage.testing.TestServer;
import dev.stowage.testing.Tree;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** One controller process, a real API server and {@code git daemon}. Each test has a namespace and a repository of its own. */
class ControllerTest {
    private static final String HOOK_KEY = "a key for hooks";
    private static final String CHART = "apiVersion: v2\nname: app\nversion: 1.0.0\n";

    @TempDir
    static Path folder;

    static GitServer git;
    static Replica controller;

    final String namespace = Accounts.tenant();
    final TestProject project = new TestProject(namespace, "app");

    @BeforeAll
    static void start() {
        git = new GitServer(folder.resolve("git"));
        String home = TestCluster.newNamespace();
        Replica.install(home, "--set", "renderTimeout=10s");
        Path key = Workspace.write(folder.resolve("key"), HOOK_KEY.getBytes(UTF_8));
        controller = new Replica(folder.resolve("controller"), home, "--hook-secret-file=" + key);
        controller.awaitReady();
    }

    @AfterEach
    void deleteProjects() {
        TestCluster.cluster().send(Request.delete(Resource.PROJECTS.collection(namespace), ""));
    }

    @AfterAll
    static void stop() {
        try (GitServer _ = git) {
            controller.close();
        }
        assertThat(controller.log().lines())
                .allMatch(line -> Json.parse(line.getBytes(UTF_8)).has("level"));
        assertThat(controller.log()).contains("\"stopped\"").doesNotContain("Exception", "cannot update");
    }

    String push(String... namesAndContents) {
        return git.push(namespace, namesAndContents);
    }

    TestProject create(String more) {
        return project.create(git.url(namespace), more);
    }

    JsonNode liveWidget(String name) {
        return TestCluster.cluster()
                .send(Request.get("/apis/%1$s.example.com/v1/namespaces/%1$s/widgets/%2$s".formatted(namespace, name)));
    }

    void edit(String configMap, String value) {
        TestCluster.cluster()
                .send(Request.mergePatch(
                                Resource.CONFIG_MAPS.path(namespace, configMap),
                                TestProject.yaml("data: {value: " + value + "}"))
                        .with("fieldManager", "someone-else"));
    }

    static List<String> conditions(JsonNode status) {
        return Json.items(status, "conditions").stream()
                .map(one -> Json.text(one, "type") + "=" + Json.text(one, "status"))
                .toList();
    }

    @Test
    void aNewCrdAndItsResourceConvergeAndDataLossStallsOnlyThatProject() {
        Accounts.grant("ClusterRoleBinding", namespace, "platform");
        push("app/map.yaml", configMap("settings", "one"), "other/map.yaml", configMap("other", "one"));
        create("path: app, serviceAccountName: platform").await("Applied");
        TestProject other = new TestProject(namespace, "other").create(git.url(namespace), "path: other");

        String added = push(
                "app/a.yaml",
                Widgets.widget(namespace, "ours", "size: 1"),
                "app/z.yaml",
                Widgets.crd(namespace, "size: {type: integer}, colour: {type: string}"));
        JsonNode status = project.await("Applied", added);
        assertThat(conditions(status)).containsExactly("Ready=True");
        assertThat(status.path("units").toString())
                .contains("\"state\":\"deployed\"", "\"objects\":3", "\"revision\":2");
        assertThat(Json.number(liveWidget("ours"), "spec", "size")).isEqualTo(1);

        TestCluster.put(namespace, Widgets.widget(namespace, "theirs", "colour: red"));
        String losing = push(
                "app/z.yaml", Widgets.crd(namespace, "size: {type: integer}"),
                "app/map.yaml", configMap("settings", "two"),
                "other/map.yaml", configMap("other", "two"));
        status = project.await("Refused", losing);
        assertThat(conditions(status)).containsExactly("Ready=False", "Stalled=True");
        assertThat(Json.text(status, "revision")).isEqualTo(added);
        assertThat(status.at("/findings/0").toString())
                .contains("crd-data-loss", "theirs", "colour", "\"app/z.yaml:1\"", "spec.allow");
        assertThat(Json.text(liveWidget("theirs"), "spec", "colour")).isEqualTo("red");
        assertThat(project.value("settings")).isEqualTo("one");
        other.await("Applied", losing);
        TestCluster.await(
                "an Event",
                () -> project.events().stream().anyMatch(event -> event.startsWith("Refused: crd-data-loss")));

        edit("settings", "drifted");
        project.awaitValue("settings", "one");

        project.patch("spec: {allow: [crd-data-loss]}").await("Applied", losing);
        assertThat(project.value("settings")).isEqualTo("two");
    }

    @Test
    void driftIsRepairedWithoutTheSource() {
        push(
                "Chart.yaml",
                CHART,
                "templates/a.yaml",
                configMap("a", "{{ randAlpha 12 }}"),
                "templates/b.yaml",
                configMap("b", "kept"));
        create("interval: 1000h").await("Applied");
        String drawn = project.value("a");
        long asked = git.requests();

        for (int round = 0; round < 2; round++) {
            edit("a", "drifted");
            project.awaitValue("a", drawn);
            TestCluster.cluster().send(Request.delete(Resource.CONFIG_MAPS.path(namespace, "b"), ""));
            project.awaitValue("b", "kept");
        }

        assertThat(git.requests()).isEqualTo(asked);
        TestCluster.await(
                "an Event",
                () -> project.events().stream()
                        .anyMatch(event -> event.startsWith("DriftRepaired: Put back ConfigMap")));
        assertThat(controller.metric("stowage_drift_repairs_total")).isPositive();
        assertThat(Json.number(project.status().at("/units/0"), "revision")).isEqualTo(1);
    }

    @Test
    void aDeletedCrdComesBackWithItsResource() {
        Accounts.grant("ClusterRoleBinding", namespace, "platform");
        push(
                "a.yaml",
                Widgets.widget(namespace, "ours", "size: 1"),
                "z.yaml",
                Widgets.crd(namespace, "size: {type: integer}"));
        create("interval: 1000h, serviceAccountName: platform").await("Applied");
        String uid = Json.text(liveWidget("ours"), "metadata", "uid");

        TestCluster.cluster().send(Request.delete(Resource.CRDS.path("", "widgets." + namespace + ".example.com"), ""));

        TestCluster.await(
                "the Widget",
                () -> TestCluster.cluster()
                        .find(Request.get(
                                "/apis/%1$s.example.com/v1/namespaces/%1$s/widgets/ours".formatted(namespace)))
                        .filter(widget -> !Json.text(widget, "metadata", "uid").equals(uid))
                        .isPresent());
    }

    @Test
    void anOutageOfTheApiServerIsOutlived() {
        push("map.yaml", configMap("settings", "one"));
        create("").await("Applied");
        TestCluster.sandbox().restartServer();

        project.await("Applied", push("map.yaml", configMap("settings", "two")));
        edit("settings", "drifted");
        project.awaitValue("settings", "two");
        project.patch("spec: {suspend: true}").await("Suspended");
    }

    @Test
    void aSignedPushOrARequestBringsThePollForward() {
        push("map.yaml", configMap("settings", "one"));
        create("interval: 1000h").await("Applied");
        String second = push("map.yaml", configMap("settings", "two"));
        String body = "{\"repository\": {\"clone_url\": \"" + git.url(namespace) + ".git\"}}";

        assertThat(hook(body, "another key")).isEqualTo(401);
        assertThat(hook("not JSON", HOOK_KEY)).isEqualTo(400);
        assertThat(project.value("settings")).isEqualTo("one");
        assertThat(hook(body, HOOK_KEY)).isEqualTo(202);
        project.await("Applied", second);

        String third = push("map.yaml", configMap("settings", "three"));
        JsonNode status = project.patch("metadata: {annotations: {stowage.dev/requested-at: now}}")
                .await("Applied", third);
        assertThat(Json.text(status, "lastHandledRequest")).isEqualTo("now");
    }

    private static int hook(String body, String key) {
        String signature = new org.apache.commons.codec.digest.HmacUtils("HmacSHA256", key).hmacHex(body);
        return controller
                .send(controller
                        .request("/hooks/push")
                        .header("X-Hub-Signature-256", "sha256=" + signature)
                        .POST(HttpRequest.BodyPublishers.ofString(body)))
                .statusCode();
    }

    @Test
    void planModeAndSuspensionWriteNothing() {
        push("map.yaml", configMap("settings", "one"));
        JsonNode planned = create("mode: plan").await("Planned");
        assertThat(Json.texts(planned, "plan", "changes"))
                .singleElement()
                .asString()
                .contains("create", "settings");
        assertThat(TestCluster.cluster().list(Request.get(Resource.SECRETS.collection(namespace))))
                .isEmpty();

        project.patch("spec: {mode: apply, suspend: true}").await("Suspended");
        assertThat(project.value("settings")).isEmpty();

        assertThat(project.patch("spec: {suspend: false}").await("Applied").has("plan"))
                .isFalse();
        assertThat(project.value("settings")).isEqualTo("one");
    }

    @Test
    void deletingAProjectLeavesItsObjectsUnlessItAsks() {
        push("map.yaml", configMap("settings", "one"));
        create("").await("Applied");
        project.delete();
        assertThat(project.find()).isEmpty();

        JsonNode adopted = create("deletionPolicy: Delete").await("Applied");
        assertThat(Json.number(adopted.at("/units/0"), "revision")).isEqualTo(1);
        project.delete();
        TestCluster.await("the Project to go", () -> project.find().isEmpty());
        assertThat(project.value("settings")).isEmpty();
        assertThat(TestCluster.cluster().list(Request.get(Resource.SECRETS.collection(namespace))))
                .isEmpty();
    }

    @Test
    void aProjectThatIsDeletedAndAtOnceCreatedAgainIsServed() {
        List<TestProject> projects = IntStream.range(0, 40)
                .mapToObj(i -> new TestProject(namespace, "app" + i))
                .toList();
        Parallel.each(projects, 8, each -> {
            each.create(git.url(namespace), "suspend: true").delete();
            each.create(git.url(namespace), "suspend: true");
        });
        projects.forEach(each -> each.await("Suspended"));
    }

    @Test
    void aProjectThatDeletesItsObjectsDoesNotHoldUpItsNamespace() {
        push("map.yaml", configMap("settings", "one"));
        create("deletionPolicy: Delete").await("Applied");
        TestCluster.cluster().send(Request.delete(Resource.NAMESPACES.path("", namespace), ""));
        project.delete();
        TestCluster.await("the Project to go", () -> project.find().isEmpty());
    }

    @Test
    void theCommandLineSeesTheSameRecordsAndSharesTheLease() {
        push("map.yaml", configMap("settings", "one"));
        create("").await("Applied");
        Cli.run("status", "-n", namespace).expect(0, "app", "deployed");
        Cli.run("plan", git.workingTree(namespace), "--name", "app", "-n", namespace, "--detailed-exitcode")
                .expect(0, "No changes");

        String second;
        try (var _ = Lease.acquire(
                TestCluster.cluster(), new Lease.Name(namespace, namespace + "/app"), Duration.ofMinutes(1), _ -> {})) {
            second = push("map.yaml", configMap("settings", "two"));
            JsonNode status = project.await("Progressing", second);
            assertThat(conditions(status)).containsExactly("Ready=Unknown", "Reconciling=True");
            assertThat(Json.text(Status.readyCondition(status), "message")).startsWith("Waiting for");
            assertThat(project.value("settings")).isEqualTo("one");
        }
        project.await("Applied", second);
        Cli.run("history", "app", "-n", namespace).expect(0, "superseded", "upgrade");
    }

    @Test
    void aSourceThatIsMissingOrBrokenIsToldAndRecoveredFrom() {
        assertThat(conditions(create("").await("SourceUnavailable")))
                .containsExactly("Ready=False", "Reconciling=True");
        String broken = push("map.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: [\n");
        assertThat(Json.text(Status.readyCondition(project.await("Invalid", broken)), "message"))
                .startsWith("map.yaml:");
        assertThat(project.await("Applied", push("map.yaml", configMap("settings", "one")))
                        .has("findings"))
                .isFalse();
    }

    @Test
    void anOciArtifactIsFollowedThroughARangeOfVersions() throws IOException, InterruptedException {
        try (TestRegistry registry = new TestRegistry(folder, Map.of())) {
            String first = registry.push("apps", "1.0.0", artifact("one"));
            create("source: {git: null, oci: {url: 'oci://" + registry.host() + "/apps', ref: 1.x}}")
                    .await("Applied", first);
            registry.push("apps", "2.0.0", artifact("too new"));
            project.await("Applied", registry.push("apps", "1.1.0", artifact("two")));
            assertThat(project.value("settings")).isEqualTo("two");
        }
    }

    private static byte[] artifact(String value) throws IOException {
        Path tree = Tree.lay(folder.resolve("artifact"), "map.yaml", configMap("settings", value));
        return new ProcessBuilder("tar", "-czf", "-", "map.yaml")
                .directory(tree.toFile())
                .start()
                .getInputStream()
                .readAllBytes();
    }

    @Test
    void aFluxTreeIsExpanded() {
        push("apps/map.yaml", configMap("settings", "one"), "cluster/sync.yaml", fluxTree(git.url(namespace), ""));
        JsonNode status = create("path: cluster").await("Applied");
        assertThat(status.path("units").toString()).contains("\"name\":\"apps\"");
        assertThat(project.value("settings")).isEqualTo("one");
        project.await("Applied", push("apps/map.yaml", configMap("settings", "two")));
        project.awaitValue("settings", "two");
    }

    String fluxTree(String url, String more) {
        return """
                apiVersion: source.toolkit.fluxcd.io/v1
                kind: GitRepository
                metadata: {name: own, namespace: %1$s}
                spec: {url: '%2$s', ref: {branch: main}}
                ---
                apiVersion: kustomize.toolkit.fluxcd.io/v1
                kind: Kustomization
                metadata: {name: apps, namespace: %1$s}
                spec: {path: apps, targetNamespace: %1$s, prune: true, sourceRef: {kind: GitRepository, name: own}, %3$s}
                """.formatted(namespace, url, more);
    }

    @Nested
    class ATenant {
        private static final String PRIVATE = "not-for-tenants";

        final TestProject neighbour = new TestProject(TestCluster.newNamespace(), "neighbour");

        String failure(String reason) {
            String status = project.await(reason).toString();
            assertThat(status + project.events() + controller.log()).doesNotContain(PRIVATE);
            return status;
        }

        @Test
        void cannotWriteToAnotherNamespace() {
            push(
                    "own.yaml",
                    configMap("own", "one"),
                    "other.yaml",
                    configMap("stray\n  namespace: " + neighbour.namespace(), "one"));
            create("");
            assertThat(failure("Invalid")).contains("system:serviceaccount:" + namespace + ":default", "forbidden");
            assertThat(neighbour.value("stray")).isEmpty();
            assertThat(project.value("own")).isEmpty();
        }

        @Test
        void looksUpOnlyWhatItsAccountMayRead() {
            TestCluster.put(neighbour.namespace(), configMap("given", PRIVATE));
            TestCluster.put(namespace, configMap("given", "mine"));
            String copy = configMap("copy", "{{ (lookup \"v1\" \"ConfigMap\" \"%s\" \"given\").data.value }}");
            push("Chart.yaml", CHART, "templates/map.yaml", copy.formatted(namespace));
            create("").await("Applied");
            assertThat(project.value("copy")).isEqualTo("mine");

            push("templates/map.yaml", copy.formatted(neighbour.namespace()));
            assertThat(failure("Invalid")).contains("forbidden");
            assertThat(project.value("copy")).isEqualTo("mine");
        }

        @Test
        void cannotNameAnAccountThatItMayNotBecome() {
            Accounts.grant("ClusterRoleBinding", namespace, "platform");
            TestCluster.put(namespace, """
                    apiVersion: rbac.authorization.k8s.io/v1
                    kind: Role
                    metadata: {name: modest}
                    rules: [{apiGroups: ['', coordination.k8s.io], resources: [secrets, configmaps, leases], verbs: ['*']}]
                    ---
                    apiVersion: rbac.authorization.k8s.io/v1
                    kind: RoleBinding
                    metadata: {name: modest}
                    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: modest}
                    subjects: [{kind: ServiceAccount, name: modest}]
                    """);
            push(
                    "apps/map.yaml",
                    configMap("settings", "one"),
                    "cluster/sync.yaml",
                    fluxTree(git.url(namespace), "serviceAccountName: platform"));
            create("path: cluster, serviceAccountName: modest");
            assertThat(failure("Invalid")).contains("may not impersonate");
            assertThat(project.value("settings")).isEmpty();

            project.patch("spec: {serviceAccountName: default}").await("Applied");
            assertThat(project.value("settings")).isEqualTo("one");
        }

        @Test
        void isNotLentTheControllersToken() {
            push("map.yaml", configMap("settings", "one"));
            try (TestServer server = new TestServer(exchange -> TestServer.reply(exchange, 401, new byte[0]))) {
                store(namespace, """
                        {"current-context": "c", "contexts": [{"name": "c", "context": {"cluster": "c"}}], "clusters": [{"name": "c", "cluster": {"server": "%s"}}]}
                        """.strip().formatted(server.url()));
                create("kubeConfigSecretRef: {name: remote}").await("Failed");
                assertThat(server.drain())
                        .isNotEmpty()
                        .allMatch(seen -> seen.authorization().isEmpty());
            }
        }

        @Test
        void doesNotGetTheCheckoutThatAnothersCredentialsFetched() {
            push("map.yaml", configMap("settings", "one"));
            String login = "Basic " + Base64.getEncoder().encodeToString(("user:" + PRIVATE).getBytes(UTF_8));
            try (TestServer server = new TestServer(TestServer.guarded(login, git.overHttp()))) {
                String source = "source: {git: {url: '%s/%s'}%%s}".formatted(server.url(), namespace);
                TestCluster.put(
                        namespace,
                        "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {username: user, password: "
                                + PRIVATE + "}}");
                String commit = Json.text(
                        create(source.formatted(", secretRef: {name: login}")).await("Applied"), "revision");

                TestProject other = new TestProject(Accounts.tenant(), "other");
                try {
                    other.create("", source.formatted("")).await("SourceUnavailable");
                    other.patch("spec: {source: {git: {ref: '" + commit + "'}}}")
                            .await("SourceUnavailable");
                    assertThat(other.patch("spec: {source: {secretRef: {name: login}}}")
                                    .await("SourceUnavailable")
                                    .toString())
                            .contains("there is no Secret login");
                    assertThat(other.value("settings")).isEmpty();
                } finally {
                    other.delete();
                }
                failure("Applied");
            }
        }

        @Test
        void readsNoFileOfTheControllers() {
            Path outside = Tree.lay(
                    folder.resolve("outside"),
                    "map.yaml",
                    configMap("leak", PRIVATE),
                    "values.yaml",
                    "value: " + PRIVATE);
            String up = "../".repeat(20) + outside.toString().substring(1);
            git.push(namespace + "-private", "apps/map.yaml", configMap("leak", PRIVATE));
            push(
                    "plain/Chart.yaml",
                    CHART,
                    "plain/templates/map.yaml",
                    configMap("leak", "{{ .Values.value }}"),
                    "unit/stowage.yaml",
                    "name: app\nunits: [{name: app, path: '%s'}]".formatted(outside),
                    "values/stowage.yaml",
                    "name: app\nunits: [{name: app, chart: ../plain, values: ['%s/values.yaml']}]".formatted(up),
                    "kustomize/kustomization.yaml",
                    "resources: ['%s/map.yaml']".formatted(up),
                    "dependency/Chart.yaml",
                    CHART + "dependencies: [{name: app, version: 1.0.0, repository: 'file://%s'}]".formatted(outside),
                    "kluctl/deployment.yaml",
                    "vars: [{file: '%s/values.yaml'}]\ndeployments: [{path: app}]".formatted(up),
                    "kluctl/app/map.yaml",
                    configMap("leak", "{{ value }}"),
                    "kluctl/.kluctl.yaml",
                    "{}",
                    "jinja/deployment.yaml",
                    "deployments: [{path: app}]",
                    "jinja/app/map.yaml",
                    "{%% include '%s/map.yaml' %%}".formatted(up),
                    "jinja/.kluctl.yaml",
                    "{}",
                    "argo/app.yaml",
                    """
 apiVersion: argoproj.io/v1alpha1
 kind: Application
 metadata: {name: app, namespace: %1$s}
 spec:
   destination: {server: 'https://kubernetes.default.svc', namespace: %1$s}
   source: {repoURL: '%2$s', path: plain, helm: {valueFiles: ['%3$s/values.yaml']}}
 """.formatted(namespace, git.url(namespace), up),
                    "flux/sync.yaml",
                    fluxTree("file://" + git.workingTree(namespace + "-private"), ""));

            List<TestProject> projects = Stream.of(
                            up, "unit", "values", "kustomize", "dependency", "kluctl", "jinja", "argo", "flux")
                    .map(path -> new TestProject(namespace, path.equals(up) ? "up" : path)
                            .create(git.url(namespace), "path: '" + path + "'"))
                    .toList();

            for (TestProject each : projects) {
                assertThat(each.await("Invalid").toString())
                        .as(each.name())
                        .containsAnyOf("leaves", "outside the", "own disk")
                        .doesNotContain(PRIVATE);
            }
            assertThat(project.value("leak")).isEmpty();
            assertThatThrownBy(() -> project.create("file://" + outside, "")).hasMessageContaining("must be an https");
        }

        @Test
        void hasItsValuesCheckedOnlyByASchemaWithinItsChart() {
            Path outside = Tree.lay(folder.resolve("schema"), "a.json", "{\"const\": \"" + PRIVATE + "\"}")
                    .resolve("a.json");
            push(
                    "Chart.yaml",
                    CHART,
                    "values.yaml",
                    "a: b",
                    "templates/map.yaml",
                    configMap("settings", "one"),
                    "values.schema.json",
                    "{\"$ref\": \"#/$defs/own\", \"$defs\": {\"own\": {\"required\": [\"size\"]}}}");
            create("");
            assertThat(failure("Invalid")).contains("size");

            push("values.schema.json", "{\"$ref\": \"" + outside + "\"}");
            failure("Applied");
        }

        @Test
        void followsNoLinkOutOfItsCheckout() throws IOException {
            Path outside = Tree.lay(folder.resolve("linked"), "map.yaml", configMap("leak", PRIVATE));
            Files.createSymbolicLink(git.workingTree(namespace).resolve("map.yaml"), outside.resolve("map.yaml"));
            push();
            create("");
            assertThat(failure("SourceUnavailable")).contains("the link map.yaml leads outside its source");
        }

        @Test
        void reachesAnotherClusterOnlyWithCredentialsInItsOwnSecret() {
            Accounts.grant("RoleBinding", neighbour.namespace(), "remote");
            String kubeconfig = Accounts.kubeconfig(neighbour.namespace(), "remote");
            push(
                    "stowage.yaml",
                    "name: app\nunits: [{name: app, namespace: %s, path: maps}]".formatted(neighbour.namespace()),
                    "maps/map.yaml",
                    configMap("settings", "one"));
            store(neighbour.namespace(), kubeconfig);
            create("kubeConfigSecretRef: {name: remote}");
            assertThat(failure("Invalid")).contains("there is no Secret remote in the namespace " + namespace);

            Path ran = folder.resolve("ran");
            store(
                    namespace,
                    kubeconfig.replaceFirst(
                            "\"token\":\"[^\"]*\"", "\"exec\":{\"command\":\"touch\",\"args\":[\"" + ran + "\"]}"));
            TestCluster.await("a refusal", () -> project.status().toString().contains("uses exec"));
            assertThat(ran).doesNotExist();

            Accounts.grant("ClusterRoleBinding", neighbour.namespace(), "remote");
            store(namespace, kubeconfig);
            project.await("Applied");
            assertThat(neighbour.value("settings")).isEqualTo("one");
            TestCluster.cluster()
                    .send(Request.delete(Resource.CONFIG_MAPS.path(neighbour.namespace(), "settings"), ""));
            neighbour.awaitValue("settings", "one");
        }

        private static void store(String namespace, String kubeconfig) {
            TestCluster.put(
                    namespace,
                    "{apiVersion: v1, kind: Secret, metadata: {name: remote}, stringData: {value: '" + kubeconfig
                            + "'}}");
        }

        @Test
        void cannotRenderWithoutBounds() {
            push(
                    "Chart.yaml",
                    CHART,
                    "templates/map.yaml",
                    "{{ range until 40 }}# {{ repeat 1000000 \"x\" }}\n{{ end }}" + configMap("large", "one"));
            create("interval: 1000h");
            assertThat(failure("Invalid")).contains("more than", "MiB");
        }

        @Test
        void cannotRenderForEver() {
            push(
                    "Chart.yaml",
                    CHART,
                    "templates/map.yaml",
                    "{{ $n := until 9999 }}{{ range $n }}{{ range $n }}{{ range $n }}{{ end }}{{ end }}{{ end }}");
            create("interval: 1000h");
            assertThat(failure("Invalid")).contains("rendering took longer than 10 s");
            project.delete();
            TestCluster.await(
                    "helm to end", () -> controller.process.children().findAny().isEmpty());
        }

        @Test
        void showsNoSecretValueInItsStatus() {
            push(
                    "secret.yaml",
                    "{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {password: " + PRIVATE + "}}",
                    "service.yaml",
                    "{apiVersion: v1, kind: Service, metadata: {name: s}, spec: {type: " + PRIVATE
                            + ", ports: [{port: 80}]}}");
            create("");
            assertThat(failure("Refused")).contains("spec.type");
        }

        @Test
        void cannotTakeAnotherProjectsUnit() {
            push(
                    "stowage.yaml",
                    "name: any\nunits: [{name: shared, path: maps}]",
                    "maps/map.yaml",
                    configMap("settings", "one"));
            create("").await("Applied");
            TestProject second = new TestProject(namespace, "second").create(git.url(namespace), "");
            assertThat(second.await("Refused").toString())
                    .contains("foreign-owner", "belongs to the project " + namespace + "/app");
        }
    }
}
