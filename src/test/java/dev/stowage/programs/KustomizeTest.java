package dev.stowage.programs;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Manifests;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Yaml;
import dev.stowage.testing.TestCluster;
import dev.stowage.testing.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KustomizeTest {
    private static final Origin HERE = new Origin("definition.yaml", 3);
    private static final String MAPS = """
            # two of them
            apiVersion: v1
            kind: ConfigMap
            metadata: {name: a, annotations: {team: red}}
            ---
            # nothing
            ---
            apiVersion: v1
            kind: ConfigMap
            metadata: {name: b}
            """;

    private final Kustomize kustomize = new Kustomize(TestCluster.PROGRAMS);

    @TempDir
    Path root;

    private Path overlay(String kustomization) {
        Tree.add(root, "base/kustomization.yaml", "resources: [maps.yaml]", "base/maps.yaml", MAPS);
        Tree.add(root, "app/kustomization.yaml", "resources: [../base]\n" + kustomization, "app/a.env", "A=1\n");
        return root.resolve("app");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "namePrefix: p-\nconfigMapGenerator: [{name: g, envs: [a.env], files: [a.env, other=a.env]}]",
                "sortOptions: {order: fifo}\nsecretGenerator: [{name: s, literals: [a=b]}]",
                "buildMetadata: [originAnnotations]",
                "transformers: ['{apiVersion: builtin, kind: PrefixTransformer, metadata: {name: x}, prefix: q-,"
                        + " fieldSpecs: [{path: metadata/name}]}']",
                "replacements: [{source: {name: a, fieldPath: metadata.annotations},"
                        + " targets: [{select: {name: b}, fieldPaths: [data], options: {create: true}}]}]",
                "patches: [{target: {name: a}, patch: '- {op: replace, path: /metadata/annotations, value: {x: z}}'}]"
            })
    void givesWhatKustomizeGives(String kustomization) {
        Path folder = overlay(kustomization);
        Command.Result plain = TestCluster.PROGRAMS
                .command(Program.KUSTOMIZE)
                .args("build", folder.toString())
                .run();
        assertThat(plain.failed()).as(plain.errors()).isFalse();
        assertThat(Manifests.toYaml(kustomize.build(folder)))
                .isEqualTo(Manifests.toYaml(Manifests.parse(plain.output(), HERE)));
    }

    @Test
    void objectsRememberFileAndLine() {
        assertThat(kustomize.build(overlay("namePrefix: p-\nconfigMapGenerator: [{name: g}]")))
                .map(object ->
                        root.relativize(Path.of(object.origin().toString())).toString())
                .containsExactly("base/maps.yaml:2", "base/maps.yaml:8", "app/kustomization.yaml");
    }

    @Test
    void readsUtf16AndLinkedFolders() throws IOException {
        Path folder = overlay("");
        Files.writeString(root.resolve("base/maps.yaml"), MAPS, UTF_16);
        Files.createSymbolicLink(folder.resolve("linked"), root.resolve("base"));
        Files.writeString(folder.resolve("kustomization.yaml"), "resources: [linked]", UTF_16);
        assertThat(kustomize.build(folder)).map(Manifest::name).containsExactly("a", "b");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "components: [../base]",
                "configMapGenerator: [{name: g, files: [k=link]}]",
                "ConfigMapGenerator: [{name: g, Envs: [../base/maps.yaml]}]",
                "generators: ['{apiVersion: builtin, kind: ConfigMapGenerator, metadata: {name: g}, files: [link]}']",
                "resources: ['file:///elsewhere/repo']"
            })
    void staysWithinItsRoot(String kustomization) throws IOException {
        Path folder = Tree.add(overlay(""), "kustomization.yaml", kustomization);
        Files.createSymbolicLink(folder.resolve("link"), root.resolve("base/maps.yaml"));
        assertThatThrownBy(() -> kustomize.within(folder).withLooseFiles().build(folder))
                .hasMessageContaining("kustomization.yaml:1")
                .hasMessageContaining("leaves its repository");
    }

    @Test
    void fetchesNothingOffline() {
        Path folder =
                Tree.add(overlay(""), "../base/kustomization.yaml", "resources:\n- https://127.0.0.1:1/a/b?ref=v1");
        Kustomize offline = new Kustomize(new Programs(TestCluster.PROGRAMS.workspace(), false, _ -> {}));
        assertThatThrownBy(() -> offline.build(folder))
                .hasMessageContaining("base/kustomization.yaml:2")
                .isInstanceOfSatisfying(
                        StowageException.class,
                        e -> assertThat(e.toFinding().rule()).isEqualTo("missing-source"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "secretGenerator: [{name: s, literals: [hunter2-hunter2]}]",
                "patches: [{patch: '{kind: Secret, stringData: {a: hunter2-hunter2}}'}]",
                "patches: [{patch: '[{op: add, path: /stringData/a, value: hunter2-hunter2}]'}]"
            })
    void errorsQuoteNoSecret(String kustomization) {
        assertThatThrownBy(() -> kustomize.build(overlay(kustomization)))
                .hasMessageContaining("kustomize failed")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void namesTheLineOfBadYaml() {
        Path folder = Tree.add(overlay(""), "../base/maps.yaml", MAPS + "data: [\n");
        assertThatThrownBy(() -> kustomize.build(folder)).hasMessageMatching("(?s).*base/maps.yaml:1[12]: .*");
    }

    @Test
    void editsWithoutWriting() {
        Path folder = Tree.add(root, "maps.yaml", MAPS);
        assertThat(kustomize.build(
                        folder,
                        HERE,
                        file -> file.put("nameSuffix", "-x").set("resources", Json.array(List.of("maps.yaml")))))
                .map(Manifest::name)
                .containsExactly("a-x", "b-x");
        assertThat(folder.toFile().list()).containsExactly("maps.yaml");
    }

    @Test
    void transformedObjectsKeepOriginAndHints() {
        List<Manifest> objects = Manifests.parse(MAPS, HERE).stream()
                .map(object -> object.with(Hints.Flag.WAIT))
                .toList();
        List<Manifest> result = kustomize.transform(objects, Yaml.map("namePrefix: p-", HERE), HERE);
        assertThat(result).map(Manifest::name).containsExactly("p-a", "p-b");
        assertThat(result)
                .map(Manifest::origin)
                .isEqualTo(objects.stream().map(Manifest::origin).toList());
        assertThat(result).allMatch(object -> object.has(Hints.Flag.WAIT));
    }
}
