package dev.stowage.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Yaml;
import dev.stowage.programs.Parallel;
import dev.stowage.programs.Workspace;
import dev.stowage.sandbox.Sandbox;
import dev.stowage.state.Lease;
import dev.stowage.testing.Cli;
import dev.stowage.testing.TestCluster;
import dev.stowage.testing.Tree;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Three contexts: a and c are two namespaces of the shared cluster, and b is a second real cluster. */
class FleetTest {
    static Sandbox second;
    static Cluster secondCluster;

    @TempDir
    Path folder;

    final Map<String, String> namespaces =
            Map.of("a", TestCluster.newNamespace(), "b", TestCluster.newNamespace(), "c", TestCluster.newNamespace());
    Map<String, String> variables;
    Path source;

    @BeforeAll
    static void start() {
        second = Sandbox.start(TestCluster.PROGRAMS, Sandbox.Options.of(TestCluster.KUBE_VERSION));
        secondCluster = second.connect();
    }

    @AfterAll
    static void stop() {
        secondCluster.close();
        second.close();
    }

    @BeforeEach
    void writeKubeconfig() {
        ObjectNode config = Json.object();
        for (String context : List.of("a", "b", "c", "down")) {
            ObjectNode own = Yaml.map((context.equals("b") ? second : TestCluster.sandbox()).kubeconfig());
            if (context.equals("down")) {
                own.withObject("/clusters/0/cluster").put("server", "https://127.0.0.1:" + Sandbox.freePort());
            }
            own.withObject("/contexts/0/context")
                    .put("cluster", context)
                    .put("user", context)
                    .put("namespace", namespaces.getOrDefault(context, "default"));
            for (String part : List.of("clusters", "users", "contexts")) {
                config.withArray(part).add(own.withObject("/" + part + "/0").put("name", context));
            }
        }
        variables = Map.of(
                "KUBECONFIG",
                Workspace.write(folder.resolve("kubeconfig"), Json.bytes(config))
                        .toString());
        source = Tree.lay(folder.resolve("app"), "map.yaml", configMap("one"));
    }

    static String configMap(String value) {
        return "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {value: " + value + "}}";
    }

    Cli.Run run(String command, String... more) {
        return Cli.run(
                variables,
                "",
                Stream.concat(Stream.of(command, source, "--context=a", "--context=b", "--context=c"), Stream.of(more))
                        .toArray());
    }

    List<String> values() {
        return Stream.of("a", "b", "c")
                .map(context -> (context.equals("b") ? secondCluster : TestCluster.cluster())
                        .find(Request.get(Resource.CONFIG_MAPS.path(namespaces.get(context), "settings")))
                        .map(found -> Json.text(found, "data", "value"))
                        .orElse("-"))
                .toList();
    }

    @Test
    void plansAllAndAppliesExactlyThat() {
        Path page = folder.resolve("plan.html");
        Path comment = folder.resolve("plan.md");
        JsonNode plan =
                Json.parse(run("plan", "-o", "json", "--detailed-exitcode", "--report=" + page, "--report=" + comment)
                        .expect(2)
                        .out()
                        .getBytes(UTF_8));
        assertThat(Json.items(plan, "clusters").stream()
                        .map(one -> Json.text(one, "context") + " " + Json.text(one, "report", "status")))
                .containsExactly("a pending", "b pending", "c pending");
        assertThat(page).content().contains("b: " + namespaces.get("b") + "/app");
        assertThat(comment).content().contains("3 clusters: 3 pending.");

        Tree.add(source, "map.yaml", configMap("two"));
        run("apply", "--expect", Json.text(plan, "digest")).expect(3, "plan-changed");
        assertThat(values()).containsExactly("-", "-", "-");

        Tree.add(source, "map.yaml", configMap("one"));
        Cli.Run applied = run("apply", "--expect", Json.text(plan, "digest")).expect(0, "3 clusters: 3 applied.");
        assertThat(applied.err()).containsSubsequence("a: Done", "b: Done", "c: Done");
        assertThat(values()).containsExactly("one", "one", "one");
        run("plan", "--detailed-exitcode").expect(0, "3 unchanged");
    }

    @Test
    void aRefusalOrAClusterOutOfReachKeepsAllFromBeingWrittenTo() {
        run("apply", "--context=down").expect(1, "== down", "no answer from", "3 skipped, 1 failed");
        assertThat(values()).containsExactly("-", "-", "-");

        Cli.run(variables, configMap("theirs"), "apply", "-", "--name=other", "--context=c")
                .expect(0);
        run("apply").expect(3, "== c", "foreign-owner", "2 skipped, 1 refused");
        assertThat(values()).containsExactly("-", "-", "theirs");
    }

    @Test
    void stopsAtTheFirstFailure() {
        Tree.chart(source, "1.0.0", "templates/map.yaml", configMap("one"), "templates/job.yaml", """
                {{ if eq .Release.Namespace "%s" }}
                apiVersion: batch/v1
                kind: Job
                metadata: {name: never-ends}
                spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: example.com/c}]}}}
                {{ end }}
                """.formatted(
                        namespaces.get("b")));
        run("apply", "--wait", "--timeout=1s").expect(1, "never-ends", "1 applied, 1 failed, 1 skipped");
        assertThat(values()).containsExactly("one", "one", "-");
    }

    @Test
    void inParallelAClusterThatWaitsHoldsUpNoOther() {
        Future<Cli.Run> run;
        try (var _ = Lease.acquire(
                TestCluster.cluster(),
                new Lease.Name(namespaces.get("a"), namespaces.get("a") + "/app"),
                Duration.ofMinutes(1),
                _ -> {})) {
            run = Parallel.start(() -> Cli.run(
                    variables,
                    configMap("piped"),
                    "apply",
                    "-",
                    "--name=app",
                    "--context=a",
                    "--context=b",
                    "--context=c",
                    "--parallel=2"));
            TestCluster.await("b and c", () -> values().equals(List.of("-", "piped", "piped")));
        }
        Parallel.join(run).expect(0, "a: Waiting for", "3 applied");
        assertThat(values()).containsExactly("piped", "piped", "piped");
    }

    @Test
    void misuseIsRefused() {
        run("apply", "--context=a").expect(1, "given twice");
        run("apply", "--parallel=0").expect(1, "--parallel is 0");
        run("apply", "--sandbox").expect(1, "one cluster only");
        run("apply", "--context=d").expect(1, "no context named d");
        Cli.run(variables, "", "delete", "app", "--yes", "--context=a", "--context=b")
                .expect(1, "only plan and apply");
        assertThat(values()).containsExactly("-", "-", "-");
    }
}
