package dev.stowage.crd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.cluster.Request;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Manifests;
import dev.stowage.programs.Command;
import dev.stowage.programs.Parallel;
import dev.stowage.testing.Cli;
import dev.stowage.testing.TestCluster;
import dev.stowage.testing.Tree;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

/** CRDs as a user meets them, through the command line. */
class CrdCommandTest {
    private static final String SIZE = "size: {type: integer}";
    private static final String BOTH = SIZE + ", colour: {type: string}";

    private final Widgets widgets = new Widgets();

    @TempDir
    Path folder;

    private Path files(String name, Manifest... objects) {
        return Tree.lay(folder.resolve(name), "all.yaml", Manifests.toYaml(List.of(objects)));
    }

    private Cli.Run apply(Path path, Object... flags) {
        return Cli.run(Stream.concat(Stream.of("apply", path, "-n", widgets.namespace), Stream.of(flags))
                .toArray());
    }

    @Test
    void diffComparesAFolderWithAChartWithoutACluster() {
        Path old = files("old", widgets.crd(BOTH, "v1"));
        String crd = Manifests.toYaml(List.of(widgets.crd(SIZE, "v1")));
        Path chart = Tree.chart(
                folder.resolve("app"), "1.0.0", "templates/crd.yaml", "{{ if .Values.crds }}\n" + crd + "{{ end }}");
        Cli.run(Map.of(), "", "crd", "diff", old, chart, "--set", "crds=true", "--detailed-exitcode")
                .expect(2, "narrows  v1 spec.colour: removed", "1 narrowed");
        String json = Cli.run(Map.of(), "", "crd", "diff", old, old, "-o", "json")
                .expect(0)
                .out();
        assertThat(Json.MAPPER.readTree(json).at("/crds/0/effect").asString()).isEqualTo("none");
        Cli.run(Map.of(), "", "crd", "diff", old).expect(1, "OLD and NEW");
    }

    @Test
    void statusShowsAPendingMigrationAndMigrateEndsIt() {
        widgets.install(widgets.crd(SIZE, "v1alpha1"));
        widgets.put("w", "v1alpha1", "size: 1");
        Path next = files("app", widgets.crd(SIZE, "v1alpha1", "v1"));
        Cli.run("crd", "diff", "live", next).expect(0, "v1: version added");
        apply(next).expect(0);
        Cli.run("crd", "status", widgets.group)
                .expect(0, "unit " + widgets.namespace + "/app", "migration from v1alpha1");
        Cli.run("crd", "migrate", "widget." + widgets.group).expect(1, "Did you mean widgets.");
        Cli.run("crd", "migrate", "widgets." + widgets.group).expect(0, "stored as v1 only");
        assertThat(widgets.live().storedVersions()).containsExactly("v1");
    }

    @Test
    void aRunMayRenameAFieldAndAVersionWithItsOwnObjects() {
        apply(files("app", widgets.crd(BOTH, "v1alpha1"), widgets.widget("w", "v1alpha1", "{size: 1, colour: red}")))
                .expect(0);
        Manifest next = widgets.crd(SIZE + ", paint: {type: string}", "v1");
        apply(files("app", next, widgets.widget("w", "v1", "{size: 1, pain: red}")))
                .expect(3, "invalid-object", "Did you mean paint?");
        apply(files("app", next, widgets.widget("w", "v1", "{size: 1, paint: red}")))
                .expect(0);
        assertThat(widgets.get("w", "v1").get("spec")).isEqualTo(Widgets.yaml("{size: 1, paint: red}"));
        assertThat(widgets.live().versionNames()).containsExactly("v1");
        Cli.run("plan", folder.resolve("app"), "-n", widgets.namespace, "--detailed-exitcode")
                .expect(0);
    }

    @Test
    void anAllowedLossIsSavedFirst() {
        apply(files("app", widgets.crd(BOTH, "v1"))).expect(0);
        widgets.put("theirs", "v1", "{size: 1, colour: red}");
        Path next = files("app", widgets.crd(SIZE, "v1"));
        apply(next).expect(3, "crd-data-loss", "theirs: spec.colour");
        String said = apply(next, "--allow", "crd-data-loss=widgets." + widgets.group)
                .expect(0, "saved in")
                .all();
        assertThat(Path.of(said.replaceFirst("(?s).*saved in (\\S+\\.yaml).*", "$1")))
                .content()
                .contains("colour: red");
    }

    @Test
    void objectsThatTogetherOutgrowTheHeapAreAllJudged() {
        apply(files("app", widgets.crd(BOTH, "v1"))).expect(0);
        ObjectNode spec = Json.object().put("colour", "x".repeat(400_000));
        Parallel.each(
                IntStream.range(0, 160).boxed().toList(),
                4,
                i -> TestCluster.cluster()
                        .bytes(widgets.apply(widgets.widget("w" + i, "v1", spec), "author")
                                .metadataOnly()));

        Command.Result plan = Cli.process(
                        Map.of("KUBECONFIG", TestCluster.sandbox().kubeconfig().toString()), "-Xmx64m")
                .args("plan", files("app", widgets.crd(SIZE, "v1")).toString(), "-n", widgets.namespace)
                .run();

        assertThat(plan.output() + plan.errors()).contains("160 objects would lose values");
        TestCluster.cluster().bytes(Request.delete(widgets.crdPath(), ""));
    }

    @Test
    void aFaultyFinalCrdIsFoundBeforeTheInterimOneIsApplied() {
        apply(files("app", widgets.crd(BOTH, "v1"))).expect(0);
        Manifest faulty =
                widgets.crd("size: {type: integer, x-kubernetes-validations: [{rule: 'self.nothing'}]}", "v1");
        apply(files("app", faulty)).expect(3, "invalid-object", "compilation failed");
    }

    @Test
    void anOlderCopyReplacesAnotherUnitsOnlyWhenAllowed() {
        apply(files("newer", widgets.crd(BOTH, "v1"))).expect(0);
        Path older = files("older", widgets.crd(SIZE, "v1"));
        apply(older).expect(0, "left alone");
        assertThat(widgets.live().body().get("spec").toString()).contains("colour");
        apply(older, "--allow", "crd-conflict").expect(0);
        assertThat(widgets.live().body().get("spec").toString()).doesNotContain("colour");
    }

    @Test
    void objectsOfANewVersionFollowAMigrationThroughTheOldWebhook() throws Exception {
        try (ConversionWebhook webhook = new ConversionWebhook()) {
            String fields = SIZE + ", width: {type: integer}";
            apply(files(
                            "app",
                            webhook.serving(widgets.crd(fields, "v1beta1", "v1alpha1")),
                            widgets.widget("w", "v1alpha1", "size: 1")))
                    .expect(0);
            widgets.put("theirs", "v1alpha1", "size: 7");
            apply(files(
                            "app",
                            webhook.serving(widgets.crd("width: {type: integer}", "v1beta1", "v1")),
                            widgets.widget("w", "v1", "width: 2")))
                    .expect(0);
            assertThat(widgets.get("w", "v1").get("spec")).isEqualTo(Widgets.yaml("width: 2"));
            assertThat(widgets.get("theirs", "v1").get("spec")).isEqualTo(Widgets.yaml("width: 7"));
        }
    }

    @Test
    void theOldVersionStaysUntilTheOldOperatorIsGone() {
        apply(files("app", widgets.crd(SIZE, "v1alpha1"), operator("1"))).expect(0);
        widgets.put("theirs", "v1alpha1", "size: 1");
        Path next = files("app", widgets.crd(SIZE, "v1"), operator("2"));
        for (int run = 0; run < 2; run++) {
            apply(next, "--timeout", "1s").expect(1, "operator");
            assertThat(widgets.live().servedVersions()).containsExactly("v1alpha1", "v1");
        }
        Cli.run("crd", "status", widgets.group).expect(0, "unfinished upgrade");
        apply(next, "--no-wait").expect(0);
        assertThat(widgets.live().versionNames()).containsExactly("v1");
    }

    private static Manifest operator(String tag) {
        ObjectNode body = Widgets.yaml("""
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: operator}
                spec:
                  selector: {matchLabels: {app: operator}}
                  template:
                    metadata: {labels: {app: operator}}
                    spec: {containers: [{name: main, image: 'operator:%s'}]}
                """.formatted(tag));
        return new Manifest(body, Widgets.ORIGIN);
    }
}
