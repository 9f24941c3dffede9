package dev.stowage.crd;

import static dev.stowage.testing.TestCluster.cluster;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.cluster.Request;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Manifests;
import dev.stowage.programs.Parallel;
import dev.stowage.testing.TestCluster;
import dev.stowage.testing.Tree;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Times the real command, in a 256 MiB heap, on one CRD with many objects. It runs only when named: {@code ./dev only
 * CrdBenchmark}, with {@code -Dobjects} for another number.
 */
class CrdBenchmark {
    private static final int OBJECTS = Integer.getInteger("objects", 50_000);
    private static final int IN_FLIGHT = 16;
    private static final String FIELDS = """
            size: {type: integer}, owner: {type: string}, settings: {type: object, additionalProperties: {type: string}},
            ports: {type: array, maxItems: 8, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name],
              items: {type: object, required: [name], properties: {name: {type: string}, port: {type: integer}}}}""";
    private static final String WITH_UNUSED = FIELDS + ", unused: {type: string}";
    private static final String SPEC =
            "{size: 1, owner: team-shop, settings: {mode: fast, zone: west}, ports: [{name: http, port: 80}, {name: https, port: 443}]}";

    private final Widgets widgets = new Widgets();

    @TempDir
    Path folder;

    @Test
    void judgeAndMigrate() throws Exception {
        stowage("apply", widgets.crd(WITH_UNUSED, "v1alpha1"));
        var spec = Widgets.yaml(SPEC);
        each(i -> cluster()
                .bytes(widgets.apply(widgets.widget("w" + i, "v1alpha1", spec), "author")
                        .metadataOnly()));

        var touch = Widgets.yaml("metadata: {labels: {touched: 'true'}}");
        double bare = each(i -> cluster()
                .bytes(Request.mergePatch(widgets.path("v1alpha1", "w" + i), touch)
                        .metadataOnly()));

        String stricter = FIELDS.replace(
                "owner: {type: string}",
                "owner: {type: string, pattern: '^team-', x-kubernetes-validations: [{rule: 'self.size() < 64'}]}");
        double judged = stowage("plan", widgets.crd(stricter, "v1alpha1"));

        stowage("apply", widgets.crd(WITH_UNUSED, "v1alpha1", "v1"));
        double migrated = run("crd", "migrate");
        assertThat(widgets.live().storedVersions()).containsExactly("v1");
        assertThat(Json.text(widgets.get("w0", "v1").at("/metadata/managedFields/0/apiVersion")))
                .endsWith("/v1");
        System.out.printf(
                "%d objects: judged in %.1f s; migrated in %.1f s, %.2fx the %.1f s of bare writes%n",
                OBJECTS, judged, migrated, migrated / bare, bare);
        migrateWithNothingToRepair();
    }

    /** The server works through a write that changes nothing twice, whoever sends it, so empty patches are the measure here. */
    private void migrateWithNothingToRepair() throws IOException, InterruptedException {
        stowage("apply", widgets.crd(WITH_UNUSED, "v1", "v1alpha1"));
        Parallel.sleep(1_000);
        double bare = each(i -> cluster()
                .bytes(Request.mergePatch(widgets.path("v1alpha1", "w" + i), Json.object())
                        .metadataOnly()));

        stowage("apply", widgets.crd(WITH_UNUSED, "v1alpha1", "v1"));
        double migrated = run("crd", "migrate");
        assertThat(widgets.live().storedVersions()).containsExactly("v1");
        System.out.printf(
                "%d objects with nothing to repair: migrated in %.1f s, %.2fx the %.1f s of empty patches%n",
                OBJECTS, migrated, migrated / bare, bare);
    }

    private static double each(IntConsumer write) {
        long start = System.nanoTime();
        Parallel.each(IntStream.range(0, OBJECTS).boxed().toList(), IN_FLIGHT, write::accept);
        return (System.nanoTime() - start) / 1e9;
    }

    private double stowage(String command, Manifest crd) throws IOException, InterruptedException {
        return run(
                command,
                Tree.lay(folder.resolve("crd"), "crd.yaml", Manifests.toYaml(List.of(crd)))
                        .toString());
    }

    private static double run(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("./stowage"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment()
                .put("KUBECONFIG", TestCluster.sandbox().kubeconfig().toString());
        builder.environment().put("STOWAGE_JAVA_OPTIONS", "-Xmx256m");
        long start = System.nanoTime();
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return (System.nanoTime() - start) / 1e9;
    }
}
