package dev.stowage.check;

import static dev.stowage.testing.Yamls.REPOSITORY;
import static dev.stowage.testing.Yamls.application;
import static dev.stowage.testing.Yamls.configMap;
import static dev.stowage.testing.Yamls.crd;
import static dev.stowage.testing.Yamls.gitRepository;
import static dev.stowage.testing.Yamls.helmRelease;
import static dev.stowage.testing.Yamls.kustomization;
import static dev.stowage.testing.Yamls.terraformPlan;
import static dev.stowage.testing.Yamls.widget;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.testing.Corpus;
import dev.stowage.testing.Tree;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each fault stands beside its mended twin, of which nothing may be said. */
class PredictionsTest {
    private static final String CLAIM = """
            apiVersion: v1
            kind: PersistentVolumeClaim
            metadata: {name: %s, annotations: {%s}}
            spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
            """;
    private static final String WIDER = "properties: {size: {type: integer}, colour: {type: string} }";

    @TempDir
    Path folder;

    @Test
    void underArgoCd() {
        String large = "description: " + "x".repeat(270_000);
        String drawn = """
                {{- $old := lookup "v1" "Secret" .Release.Namespace .Release.Name }}
                apiVersion: v1
                kind: Secret
                metadata: {name: {{ .Release.Name }} }
                data: {key: {{ dig "data" "key" (randAlphaNum 12 | b64enc) $old | quote }} }
                """;
        String asking =
                "{{- if .Values.ask }}{{ $_ := lookup \"v1\" \"ConfigMap\" \"kube-system\" \"theirs\" }}{{ end }}\n";
        Tree.lay(
                folder,
                "apps.yaml",
                String.join(
                        "",
                        application("a", "crds", ""),
                        application("a", "early", ""),
                        application("b", "retrying", "syncPolicy: {retry: {limit: 3}}"),
                        application("c", "skipping", "syncPolicy: {syncOptions: [SkipDryRunOnMissingResource=true]}"),
                        application("d", "later", "")
                                .replace(
                                        "name: later,",
                                        "name: later, annotations: {argocd.argoproj.io/sync-wave: '1'},"),
                        application("a", "empty", ""),
                        application("a", "large", ""),
                        application("a", "server-side", "syncPolicy: {syncOptions: [ServerSideApply=true]}"),
                        application("a", "forced", ""),
                        application("a", "random", ""),
                        application("a", "ignored", "ignoreDifferences: [{kind: Secret, jsonPointers: [/data]}]"),
                        application("a", "asking", ""),
                        application("a", "silent", ""),
                        application("a", "guarded", "")),
                "crds/crd.yaml",
                crd("example.com"),
                "large/crd.yaml",
                crd("large.example.com", large),
                "server-side/crd.yaml",
                crd("ssa.example.com", large),
                "forced/claim.yaml",
                CLAIM.formatted("data", "argocd.argoproj.io/sync-options: 'Force=true,Replace=true'"));
        Stream.of("early", "retrying", "skipping", "later")
                .forEach(name -> Tree.add(folder, name + "/w.yaml", widget("example.com")));
        Tree.chart(folder.resolve("empty"), "1.0.0", "template/c.yaml", configMap("c", ""));
        Stream.of("random", "ignored")
                .forEach(name -> Tree.chart(folder.resolve(name), "1.0.0", "templates/s.yaml", drawn));
        Tree.chart(
                folder.resolve("asking"),
                "1.0.0",
                "templates/c.yaml",
                asking + configMap("asking", ""),
                "values.yaml",
                "ask: true");
        Tree.chart(folder.resolve("silent"), "1.0.0", "templates/c.yaml", asking + configMap("silent", ""));
        Tree.chart(
                folder.resolve("guarded"),
                "1.0.0",
                "templates/c.yaml",
                configMap("guarded", ""),
                "templates/guard.yaml",
                "{{ if lookup \"v1\" \"Secret\" \"a\" \"old\" }}{{ fail \"too old\" }}{{ end }}");

        Checked checked = Checked.run(folder.resolve("apps.yaml"), "--source", REPOSITORY + "=" + folder);

        assertThat(checked.findings())
                .containsExactlyInAnyOrder(
                        "refusal crd-order early Widget/a/w",
                        "refusal empty-unit empty",
                        "refusal too-large large CustomResourceDefinition/widgets.large.example.com",
                        "refusal force-recreates forced PersistentVolumeClaim/a/data",
                        "warning random-values random Secret/a/random",
                        "warning lookup-ignored asking");
        assertThat(checked.about("early")).contains("apps.yaml:9", "- SkipDryRunOnMissingResource=true");
        assertThat(checked.about("empty")).contains("Healthy", "Rename template/ to templates/");
        assertThat(checked.about("large")).contains("- ServerSideApply=true");
        assertThat(checked.about("random")).contains("lookup", "- /data/key");
        assertThat(checked.about("asking")).contains("/kube-system/configmaps/theirs");
    }

    @Test
    void underFlux() {
        Tree.lay(
                folder,
                "cluster.yaml",
                String.join(
                        "",
                        gitRepository("a"),
                        kustomization("a", "hasty", ""),
                        kustomization("a", "patient", "wait: true"),
                        kustomization("a", "unordered", ""),
                        kustomization("a", "too-soon", "dependsOn: [{name: hasty}]"),
                        kustomization("a", "ordered", "dependsOn: [{name: patient}]"),
                        kustomization("a", "indirect", "dependsOn: [{name: ordered}]"),
                        kustomization("a", "together", ""),
                        kustomization(
                                "a",
                                "checking",
                                "healthChecks: [{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, namespace: a, name: four}]"),
                        kustomization("a", "checked", "dependsOn: [{name: checking}]"),
                        kustomization("a", "forced", "force: true")),
                "hasty/r.yaml",
                helmRelease("a", "one", ""),
                "patient/r.yaml",
                helmRelease("a", "two", ""),
                "together/r.yaml",
                helmRelease("a", "three", "") + widget("three.example.com"),
                "checking/r.yaml",
                helmRelease("a", "four", ""),
                "checked/w.yaml",
                widget("four.example.com"),
                "too-soon/w.yaml",
                widget("one.example.com"),
                "forced/claim.yaml",
                CLAIM.formatted("data", ""));
        Stream.of("unordered", "ordered", "indirect")
                .forEach(name -> Tree.add(
                        folder, name + "/w.yaml", widget("two.example.com").replace("name: w", "name: " + name)));
        Stream.of("one", "two", "three", "four")
                .forEach(
                        name -> Tree.chart(folder.resolve(name), "1.0.0", "crds/crd.yaml", crd(name + ".example.com")));
        Tree.add(folder, "one/crds/stray.yaml", configMap("stray", ""));

        Checked checked = Checked.run(folder.resolve("cluster.yaml"), "--source", REPOSITORY + "=" + folder);

        assertThat(checked.findings())
                .containsExactlyInAnyOrder(
                        "warning crd-order unordered Widget/a/unordered",
                        "warning crd-order too-soon Widget/a/w",
                        "refusal crd-order together Widget/a/w",
                        "warning dropped-from-crds one ConfigMap/a/stray",
                        "warning force-recreates forced PersistentVolumeClaim/a/data");
        assertThat(checked.about("unordered"))
                .contains("dependsOn:", "- name: patient")
                .doesNotContain("wait: true");
        assertThat(checked.about("too-soon"))
                .contains("Kustomization hasty", "wait: true")
                .doesNotContain("dependsOn:");
    }

    @Test
    void ofAnUpgradeUnderHelmFluxAndTerraform() {
        for (String state : List.of("old", "new")) {
            boolean old = state.equals("old");
            Path root = Tree.lay(
                    folder.resolve(state),
                    "stowage.yaml",
                    "{name: p, units: [{path: helm}, {path: moved}, {path: kept}, {path: flux.yaml}, {path: plan.json}]}",
                    "flux.yaml",
                    gitRepository("a")
                            + helmRelease("a", "default", "")
                            + helmRelease("a", "replacing", "upgrade: {crds: CreateReplace}")
                            + kustomization("a", "pruning", ""),
                    "pruning/all.yaml",
                    configMap("c", "") + (old ? crd("pruned.example.com") : ""),
                    "plan.json",
                    terraformPlan("a", Path.of("terraform"), ""));
            for (String name : List.of("helm", "default", "replacing", "terraform")) {
                String group = name + ".example.com";
                Tree.chart(
                        root.resolve(name),
                        "1.0.0",
                        "crds/crd.yaml",
                        old ? crd(group) : crd(group, WIDER) + crd("new-" + group));
            }
            String place = old ? "templates/crd.yaml" : "crds/crd.yaml";
            Tree.chart(root.resolve("moved"), "1.0.0", place, crd("moved.example.com"));
            Tree.chart(
                    root.resolve("kept"),
                    "1.0.0",
                    place,
                    crd("kept.example.com")
                            .replace("metadata: {", "metadata: {annotations: {helm.sh/resource-policy: keep}, "));
        }
        Path now = folder.resolve("new");

        Checked checked =
                Checked.run(now, "--from", folder.resolve("old"), "--for", "helm", "--source", REPOSITORY + "=" + now);

        assertThat(checked.findings())
                .containsExactlyInAnyOrder(
                        "refusal crd-deleted moved CustomResourceDefinition/widgets.moved.example.com",
                        "refusal crd-deleted pruning CustomResourceDefinition/widgets.pruned.example.com",
                        "warning crds-skipped helm CustomResourceDefinition/widgets.helm.example.com",
                        "warning crds-skipped default CustomResourceDefinition/widgets.default.example.com",
                        "warning crds-skipped app CustomResourceDefinition/widgets.terraform.example.com");
        assertThat(checked.about("moved"))
                .contains(
                        "moved/crds/crd.yaml",
                        "kubectl annotate crd widgets.moved.example.com helm.sh/resource-policy=keep");
        assertThat(checked.about("helm")).contains("colour", "widgets.new-helm.example.com is new", "--crds only");
        assertThat(checked.about("default")).contains("crds: CreateReplace").doesNotContain("is new");
        assertThat(checked.about("app")).contains("widgets.new-terraform.example.com is new", "terraform show -json");
    }

    @Test
    void namesTheCrdThatAnUpgradeOfArgoWorkflowsAdds() {
        Checked checked = Checked.run(
                Corpus.resolve("charts/argo-workflows-0.17.1"),
                "--from",
                Corpus.resolve("charts/argo-workflows-0.13.1"));

        assertThat(checked.code()).isZero();
        assertThat(checked.about("argo-workflows")).contains("workflowtaskresults.argoproj.io is new");
    }
}
