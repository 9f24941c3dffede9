package dev.stowage.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Manifests;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Yaml;
import dev.stowage.programs.Command;
import dev.stowage.programs.Program;
import dev.stowage.sandbox.Sandbox;
import dev.stowage.testing.Cli;
import dev.stowage.testing.Corpus;
import dev.stowage.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Public charts, against the real Helm. */
class CorpusTest {
    @TempDir
    Path folder;

    private static String helm(Map<String, String> variables, List<String> arguments) {
        Command command = TestCluster.PROGRAMS.command(Program.HELM).args(arguments);
        variables.forEach(command::env);
        Command.Result result = command.run();
        assertThat(result.failed()).as(result.errors()).isFalse();
        return result.output();
    }

    private static List<String> chartAndValues(Path chart) {
        Path values = chart.resolveSibling(chart.getFileName() + ".values.yaml");
        return Files.exists(values) ? List.of(chart.toString(), "-f", values.toString()) : List.of(chart.toString());
    }

    /** Helm leaves out the namespace that Stowage fills in, and test hooks may be named at random. */
    private static Map<String, JsonNode> byName(String yaml) {
        Map<String, JsonNode> objects = new TreeMap<>();
        for (Manifest object : Manifests.parse(yaml, new Origin("output", 1))) {
            String elsewhere = object.namespace().equals("here")
                            || (object.kind().name().startsWith("Cluster")
                                    || object.isCrd()
                                    || object.kind().isWebhookConfiguration())
                    ? ""
                    : object.namespace();
            objects.put(
                    object.inNamespace(elsewhere).id() + object.annotation("helm.sh/hook"),
                    object.inNamespace(elsewhere).body());
        }
        return objects;
    }

    /** The paths at which two trees differ. */
    private static Stream<String> differences(String path, JsonNode one, JsonNode other) {
        if (one.isObject() && other.isObject()) {
            return Stream.concat(one.propertyNames().stream(), other.propertyNames().stream())
                    .distinct()
                    .flatMap(key -> differences(path + "/" + key, one.path(key), other.path(key)));
        }
        if (one.isArray() && other.isArray() && one.size() == other.size()) {
            return IntStream.range(0, one.size())
                    .boxed()
                    .flatMap(i -> differences(path + "/" + i, one.get(i), other.get(i)));
        }
        return one.equals(other) ? Stream.empty() : Stream.of(path);
    }

    private static List<String> differences(String yaml, String other) {
        return differences("", Json.object().setAll(byName(yaml)), Json.object().setAll(byName(other)))
                .toList();
    }

    @TestFactory
    Stream<DynamicTest> eachChartRendersAsHelmRendersIt() throws IOException {
        try (Stream<Path> entries = Files.list(Corpus.resolve("charts"))) {
            return entries.filter(Files::isDirectory).sorted().toList().stream()
                    .map(chart -> DynamicTest.dynamicTest(chart.getFileName().toString(), () -> {
                        List<String> input = Stream.concat(chartAndValues(chart).stream(), Stream.of("-n", "here"))
                                .toList();
                        List<String> template = Stream.concat(
                                        Stream.of(
                                                "template",
                                                "--include-crds",
                                                "--kube-version",
                                                Program.DEFAULT_KUBERNETES,
                                                "it"),
                                        input.stream())
                                .toList();
                        String ours = Cli.run(
                                        Map.of(),
                                        "",
                                        Stream.concat(Stream.of("render", "--name", "it"), input.stream())
                                                .toArray())
                                .expect(0)
                                .out();
                        String helms = helm(Map.of(), template);
                        List<String> differences = differences(ours, helms);
                        if (!differences.isEmpty()) {
                            assertThat(differences)
                                    .as(chart.toString())
                                    .isSubsetOf(differences(helms, helm(Map.of(), template)));
                        }
                    }));
        }
    }

    @Test
    void aPlatformThatHelmInstalledIsTakenOverWithNoPodRestartedAndNoSecretRotated() {
        TestCluster.requireMinor(32);
        Path platform = Corpus.resolve("platform.yaml");
        try (Sandbox sandbox = Sandbox.start(TestCluster.PROGRAMS, Sandbox.Options.of(TestCluster.KUBE_VERSION));
                Cluster cluster = sandbox.connect()) {
            Map<String, String> variables =
                    Map.of("KUBECONFIG", sandbox.kubeconfig().toString(), "KUBECACHEDIR", folder.toString());
            for (JsonNode unit : Yaml.map(platform).path("units")) {
                helm(
                        variables,
                        Stream.concat(
                                        Stream.of(
                                                "install",
                                                "--no-hooks",
                                                "--create-namespace",
                                                "-n",
                                                Json.text(unit, "namespace"),
                                                Json.text(unit, "name")),
                                        chartAndValues(platform.resolveSibling(Json.text(unit, "path"))).stream())
                                .toList());
            }
            Map<ObjectId, JsonNode> before = podTemplatesAndSecrets(cluster);

            Cli.run(variables, "", "apply", platform, "--no-wait").expect(0, "take over");

            assertThat(before).hasSizeGreaterThan(30);
            assertThat(podTemplatesAndSecrets(cluster)).containsAllEntriesOf(before);
            Cli.run(variables, "", "apply", platform, "--no-wait").expect(0, "No changes");
        }
    }

    private static Map<ObjectId, JsonNode> podTemplatesAndSecrets(Cluster cluster) {
        return Stream.of(
                        "/apis/apps/v1/deployments",
                        "/apis/apps/v1/daemonsets",
                        "/apis/apps/v1/statefulsets",
                        "/api/v1/secrets?labelSelector=owner!=helm")
                .flatMap(path -> cluster.list(Request.get(path)).stream())
                .collect(Collectors.toMap(
                        ObjectId::of,
                        object -> object.has("spec") ? object.at("/spec/template") : object.path("data")));
    }
}
