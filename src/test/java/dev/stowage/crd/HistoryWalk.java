package dev.stowage.crd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.cluster.Apis;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Manifests;
import dev.stowage.sandbox.Sandbox;
import dev.stowage.testing.Cli;
import dev.stowage.testing.Corpus;
import dev.stowage.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.semver4j.Semver;
import tools.jackson.databind.node.ObjectNode;

/**
 * Takes real projects' CRDs through their releases with objects in place: forward, backward, then in one jump each
 * way. A step may be refused, but no step may fail, lose a value or leave an object that cannot be applied. It takes
 * minutes, so it runs only when named: {@code ./dev only HistoryWalk}.
 */
class HistoryWalk {
    private static final Path OBJECTS = Path.of("src/test/resources/crd-history");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "gateway-api-standard",
                "gateway-api-experimental",
                "cert-manager",
                "external-secrets",
                "flux-helm-controller",
                "prometheus-operator"
            })
    void noReleaseLosesAValue(String series) throws IOException {
        List<Path> releases = releases(series);
        List<Path> steps = new ArrayList<>(releases.subList(1, releases.size()));
        steps.addAll(releases.reversed().subList(1, releases.size()));
        List<Manifest> objects = new ArrayList<>(Manifests.read(OBJECTS.resolve(series + ".yaml")));
        if (series.equals("gateway-api-experimental")) {
            objects.addAll(Manifests.read(OBJECTS.resolve("gateway-api-standard.yaml")));
        }
        walk(releases.getFirst(), steps, objects);
        walk(releases.getFirst(), List.of(releases.getLast(), releases.getFirst()), objects);
    }

    private static List<Path> releases(String series) throws IOException {
        try (Stream<Path> entries = Files.list(Corpus.resolve("crd-history/" + series))) {
            return entries.filter(Files::isDirectory)
                    .sorted(Comparator.comparing(
                            release -> new Semver(release.getFileName().toString())))
                    .toList();
        }
    }

    private static void walk(Path start, List<Path> steps, List<Manifest> objects) {
        try (Sandbox sandbox = Sandbox.start(TestCluster.PROGRAMS, Sandbox.Options.of(TestCluster.KUBE_VERSION));
                Cluster cluster = sandbox.connect()) {
            apply(sandbox, start).expect(0);
            for (Manifest object : objects) {
                Resource resource = Apis.discover(cluster)
                        .find(object.kind(), object.version())
                        .orElseThrow();
                cluster.send(Request.apply(resource.path("default", object.name()), object.body(), "author"));
            }
            Path at = start;
            for (Path release : steps) {
                Cli.Run run = apply(sandbox, release);
                System.out.printf(
                        "%s %s -> %s: %s%n",
                        start.getParent().getFileName(),
                        at.getFileName(),
                        release.getFileName(),
                        run.code() == 0
                                ? "applied"
                                : run.out()
                                        .lines()
                                        .filter(line -> line.startsWith("refusal"))
                                        .findFirst()
                                        .orElse("failed"));
                assertThat(run.code()).as(run.all()).isIn(0, 3);
                at = run.code() == 0 ? release : at;
                objects.forEach(object -> assertIntact(cluster, object));
            }
        }
    }

    private static Cli.Run apply(Sandbox sandbox, Path release) {
        return Cli.run(Map.of("KUBECONFIG", sandbox.kubeconfig().toString()), "", "apply", release, "--name", "crds");
    }

    private static void assertIntact(Cluster cluster, Manifest object) {
        String plural = Apis.discover(cluster).find(object.kind()).orElseThrow().plural();
        Crd crd = LiveCrds.find(cluster, List.of(plural + "." + object.kind().group()))
                .getFirst();
        Resource resource = Resource.of(crd, View.readable(crd));
        String path = resource.path("default", object.name());
        ObjectNode same = object.body().deepCopy().put("apiVersion", resource.apiVersion());
        assertThat(DifferentialTest.survives(same, cluster.send(Request.get(path))))
                .as(path)
                .isTrue();
        Json.ensure(same, "metadata", "labels").put("edited", "true");
        cluster.send(Request.apply(path, same, "editor").dryRun());
    }
}
