package dev.stowage.controller;

import static dev.stowage.controller.TestProject.configMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Json;
import dev.stowage.testing.TestCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real processes, which serve one namespace and have rights in no other. */
class ReplicasTest {
    private static final String SERVED = "stowage_project_ready";

    @TempDir
    Path folder;

    @Test
    void shareTheProjectsAndStandInForOneThatIsKilledWhileItWrites() {
        String home = TestCluster.newNamespace();
        String namespace = Accounts.tenant();
        Replica.install(home, "--set", "watchNamespaces={" + namespace + "}");
        List<TestProject> projects = IntStream.range(0, 16)
                .mapToObj(i -> new TestProject(namespace, "app" + i))
                .toList();
        try (GitServer git = new GitServer(folder.resolve("git"));
                Replica doomed = new Replica(folder.resolve("doomed"), home);
                Replica survivor = new Replica(folder.resolve("survivor"), home)) {
            String first = git.push(
                    "apps",
                    "Chart.yaml",
                    "{apiVersion: v2, name: app, version: 1.0.0}",
                    "templates/map.yaml",
                    configMap("{{ .Release.Name }}", "one"));
            Stream.of(doomed, survivor)
                    .forEach(replica -> TestCluster.await(
                            "the two to meet", () -> replica.awaitReady().metric("stowage_replicas") == 2));
            TestProject unwatched = new TestProject(Accounts.tenant(), "app").create(git.url("apps"), "");
            projects.forEach(project -> project.create(git.url("apps"), "wait: true"));
            projects.forEach(project -> project.await("Applied", first));
            TestCluster.await(
                    "each to be served once", () -> doomed.metric(SERVED) + survivor.metric(SERVED) == projects.size());
            assertThat(doomed.metric(SERVED)).isBetween(1.0, projects.size() - 1.0);
            assertThat(Json.number(unwatched.status(), "observedGeneration")).isEqualTo(-1);
            unwatched.delete();

            // No pod runs, so each run holds its Lease until the test says that its claim is bound.
            String second = git.push(
                    "apps", "templates/map.yaml", configMap("{{ .Release.Name }}", "two"), "templates/claim.yaml", """
                    apiVersion: v1
                    kind: PersistentVolumeClaim
                    metadata:
                      name: {{ .Release.Name }}
                    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
                    """);
            projects.forEach(project -> project.awaitValue(project.name(), "two"));
            projects.forEach(project -> project.await("Progressing", second));
            assertThat(holders(namespace))
                    .hasSize(projects.size())
                    .anyMatch(holder -> holder.contains("process " + doomed.process.pid()));

            doomed.kill();
            long killed = System.nanoTime();
            projects.forEach(project -> TestCluster.cluster()
                    .send(Request.mergePatch(
                            Resource.CLAIMS.path(namespace, project.name()) + "/status",
                            TestProject.yaml("status: {phase: Bound}"))));
            TestCluster.await("the share to move", () -> survivor.metric("stowage_replicas") == 1);
            Duration moved = Duration.ofNanos(System.nanoTime() - killed);
            projects.forEach(project -> project.await("Applied", second));
            System.out.printf(
                    "After kill -9, the share moved in %d s and its interrupted runs were done in %d s%n",
                    moved.toSeconds(), (System.nanoTime() - killed) / 1_000_000_000);
            TestCluster.await("all to be served", () -> survivor.metric(SERVED) == projects.size());
            assertThat(holders(namespace)).isEmpty();

            projects.forEach(project -> TestCluster.cluster()
                    .send(Request.delete(Resource.CONFIG_MAPS.path(namespace, project.name()), "")));
            projects.forEach(project -> project.awaitValue(project.name(), "two"));
        } finally {
            projects.forEach(TestProject::delete);
        }
        assertThat(holders(home)).as("the replicas' Leases").isEmpty();
    }

    @Test
    void oneThatWasFrozenWritesNothingOverItsSuccessor() {
        String home = TestCluster.newNamespace();
        TestProject project = new TestProject(Accounts.tenant(), "app");
        Replica.install(home, "--set", "watchNamespaces={" + project.namespace() + "}");
        String job = Resource.PODS.path(project.namespace(), "hook");
        try (GitServer git = new GitServer(folder.resolve("git"));
                Replica frozen = new Replica(folder.resolve("frozen"), home)) {
            git.push(
                    "app",
                    "Chart.yaml",
                    "{apiVersion: v2, name: app, version: 1.0.0}",
                    "templates/map.yaml",
                    configMap("settings", "old"),
                    "templates/hook.yaml",
                    """
                    apiVersion: v1
                    kind: Pod
                    metadata: {name: hook, annotations: {helm.sh/hook: pre-install}}
                    spec: {restartPolicy: Never, containers: [{name: c, image: example.com/c}]}
                    """);
            project.create(git.url("app"), "");
            TestCluster.await(
                    "the hook",
                    () -> TestCluster.cluster().find(Request.get(job)).isPresent());
            frozen.signal("STOP");

            String newer =
                    git.push("app", "templates/map.yaml", configMap("settings", "new"), "templates/hook.yaml", "");
            String written;
            try (Replica _ = new Replica(folder.resolve("successor"), home)) {
                project.await("Applied", newer);
                written = settingsVersion(project);
            }
            // When it wakes, its hook has succeeded, and the next step of its old plan is to write "old".
            TestCluster.cluster()
                    .send(Request.mergePatch(job + "/status", TestProject.yaml("status: {phase: Succeeded}")));
            frozen.signal("CONT");

            project.patch("spec: {interval: 2s}").await("Applied", newer);
            assertThat(settingsVersion(project)).isEqualTo(written);
            assertThat(project.value("settings")).isEqualTo("new");
        } finally {
            project.delete();
        }
    }

    private static String settingsVersion(TestProject project) {
        return Json.text(
                TestCluster.cluster().send(Request.get(Resource.CONFIG_MAPS.path(project.namespace(), "settings"))),
                "metadata",
                "resourceVersion");
    }

    private static List<String> holders(String namespace) {
        return TestCluster.cluster().list(Request.get(Resource.LEASES.collection(namespace))).stream()
                .map(lease -> Json.text(lease, "spec", "holderIdentity"))
                .toList();
    }
}
