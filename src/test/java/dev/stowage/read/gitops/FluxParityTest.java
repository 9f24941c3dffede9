package dev.stowage.read.gitops;

import static dev.stowage.testing.Yamls.REPOSITORY;
import static dev.stowage.testing.Yamls.gitRepository;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.cluster.Target;
import dev.stowage.engine.Engine;
import dev.stowage.engine.Setup;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Manifests;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Redactor;
import dev.stowage.read.Arguments;
import dev.stowage.read.flux.Flux;
import dev.stowage.render.Rendered;
import dev.stowage.render.Rendering;
import dev.stowage.source.Sources;
import dev.stowage.testing.Corpus;
import dev.stowage.testing.Peer;
import dev.stowage.testing.TestCluster;
import dev.stowage.testing.Tree;
import dev.stowage.unit.Content;
import dev.stowage.unit.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Compares Kustomizations with {@code flux build kustomization --dry-run}, which reads no cluster and no source. */
class FluxParityTest {
    /** The command line takes an unset variable for empty, as this controller does. */
    private static final String LENIENT = """
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: kustomize-controller, namespace: flux-system}
            spec: {template: {spec: {containers: [{args: [--feature-gates=StrictPostBuildSubstitutions=false]}]}}}
            """;

    @TempDir
    Path scratch;

    @TestFactory
    Stream<DynamicTest> ownCases() {
        return Stream.of("generated-kustomization", "substitution")
                .map(name -> DynamicTest.dynamicTest(name, () -> {
                    Path root = scratch.resolve(name);
                    PathUtils.copyDirectory(Path.of("src/test/resources/flux", name), root);
                    // The command line does not know what a source leaves out of its artifact.
                    Files.deleteIfExists(root.resolve("app/values.yaml"));
                    Files.deleteIfExists(root.resolve("app/.sops.yaml"));
                    compare(
                            kustomizationsIn(root.resolve("in.yaml"))
                                    .findFirst()
                                    .orElseThrow(),
                            root);
                }));
    }

    @TestFactory
    Stream<DynamicTest> corpus() {
        return Stream.of("flux2-kustomize-helm-example", "cloud-native-ref")
                .map(name -> Corpus.resolve("gitops/" + name))
                .flatMap(root -> Folders.walk(root.resolve("clusters"), _ -> true).stream()
                        .filter(Manifests::isManifestFile)
                        .filter(file -> !file.endsWith("kustomization.yaml"))
                        .flatMap(FluxParityTest::kustomizationsIn)
                        .map(definition -> DynamicTest.dynamicTest(
                                definition.origin().toString(), () -> compare(definition, root))));
    }

    private static Stream<Manifest> kustomizationsIn(Path file) {
        return Manifests.read(file).stream().filter(object -> object.kind().equals(Flux.KUSTOMIZATION));
    }

    /** Both read the folder of the repository itself, and do without variables from the cluster. */
    private void compare(Manifest written, Path root) throws IOException {
        // The example's artifacts start at a folder of their name.
        String path = Json.text(written.body(), "spec", "path");
        String inRepository = Files.exists(root.resolve(path))
                ? path
                : Json.text(written.body(), "spec", "sourceRef", "name") + "/" + path;
        Manifest definition = written.edit(body -> {
            ObjectNode spec =
                    Json.ensure(body, "spec").put("path", inRepository).remove(List.of("dependsOn", "suspend"));
            spec.putObject("sourceRef").put("kind", "GitRepository").put("name", "repo");
            Json.ensure(spec, "postBuild").remove("substituteFrom");
        });
        // Flux edits the folder while it builds.
        Path copy = scratch.resolve("copy-" + root.getFileName());
        if (!Files.exists(copy)) {
            PathUtils.copyDirectory(root, copy);
        }
        Path alone = Tree.add(scratch, "alone.yaml", Manifests.toYaml(List.of(definition)))
                .resolve("alone.yaml");
        String theirs = Peer.output(Peer.FLUX
                .command()
                .env("KUBECONFIG", "/dev/null")
                .args("build", "kustomization", definition.name(), "--dry-run", "--kustomization-file=" + alone)
                .args("--namespace=" + definition.namespace(), "--path=" + copy.resolve(inRepository)));

        Tree.add(
                scratch,
                "in.yaml",
                gitRepository(definition.namespace()) + LENIENT + Manifests.toYaml(List.of(definition)));
        Redactor redactor = new Redactor();
        Sources sources = new Sources(
                TestCluster.PROGRAMS, redactor, new Sources.Options(Map.of(REPOSITORY, copy), true, List.of(), true));
        Engine engine = new Engine(new Setup(
                TestCluster.PROGRAMS, sources, Target.none(), Options.DEFAULTS, redactor, "", List.of(), _ -> {}));
        Rendering rendering = engine.render(engine.read(Arguments.of(scratch.resolve("in.yaml"), "in", "default")));
        Content content = Stream.concat(
                        rendering.units().stream().skip(1).map(Rendered::unit), rendering.failed().stream())
                .findFirst()
                .orElseThrow()
                .content();
        List<Manifest> ours = ((Content.Plain)
                        ((Content.Deferred) content).content().get())
                .objects()
                .get();

        assertThat(comparable(ours))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(comparable(Manifests.parse(theirs, new Origin("flux", 1))));
    }

    private static List<JsonNode> comparable(List<Manifest> objects) {
        return objects.stream().<JsonNode>map(Manifest::body).toList();
    }
}
