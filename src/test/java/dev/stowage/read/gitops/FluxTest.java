package dev.stowage.read.gitops;

import static dev.stowage.testing.Yamls.REPOSITORY;
import static dev.stowage.testing.Yamls.configMap;
import static dev.stowage.testing.Yamls.crd;
import static dev.stowage.testing.Yamls.gitRepository;
import static dev.stowage.testing.Yamls.helmRelease;
import static dev.stowage.testing.Yamls.kustomization;
import static dev.stowage.testing.Yamls.widget;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.manifest.Json;
import dev.stowage.programs.Command;
import dev.stowage.programs.Program;
import dev.stowage.read.flux.Flux;
import dev.stowage.testing.Cli;
import dev.stowage.testing.Live;
import dev.stowage.testing.Peer;
import dev.stowage.testing.TestCluster;
import dev.stowage.testing.Tree;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Flux's part is played by writing what it writes. */
class FluxTest {
    private static final String RECONCILED = "status: {observedGeneration: 1}";

    private final Live live = Live.create();
    private final String ns = live.namespace();

    @TempDir
    Path folder;

    @Test
    void takesOverAKustomizationOnceItIsSuspended() {
        String definition = kustomization(ns, "shop", "");
        Tree.lay(
                folder,
                "flux.yaml",
                gitRepository(ns) + definition,
                "shop/all.yaml",
                configMap("c", "a: new") + crd(live.group()));
        TestCluster.put(
                ns,
                Live.openCrd(Flux.KUSTOMIZATION.group(), "v1", "Kustomization")
                        + definition.replace("---", RECONCILED));
        ObjectNode before = live.putAs(
                "kustomize-controller",
                configMap("c", "a: old, dropped: x")
                        .replace(
                                "name: c",
                                "name: c, labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: "
                                        + ns + "}"));

        stowage("apply").expect(3, "foreign-owner", "flux suspend kustomization shop -n " + ns);
        stowage("plan", "--detailed-exitcode").expect(2, "ConfigMap/" + ns + "/c");
        stowage("apply", "--crds", "only").expect(0);
        assertThat(live.crd()).isNotEmpty();
        assertThat(live.configMap("c")).contains(before);

        TestCluster.put(ns, kustomization(ns, "shop", "suspend: true").replace("---", RECONCILED));
        stowage("apply").expect(0);

        ObjectNode after = live.configMap("c").orElseThrow();
        assertThat(after.at("/metadata/uid")).isEqualTo(before.at("/metadata/uid"));
        assertThat(Json.textMap(after, "data")).isEqualTo(Map.of("a", "new"));
        stowage("plan", "--detailed-exitcode").expect(0);
    }

    @Test
    void continuesTheHistoryOfAHelmReleaseWithValuesFromTheCluster() {
        String values = "valuesFrom: [{kind: ConfigMap, name: values}]";
        Tree.lay(folder, "flux.yaml", gitRepository(ns) + helmRelease(ns, "shop", values));
        Path chart =
                Tree.chart(folder.resolve("shop"), "1.0.0", "templates/c.yaml", configMap("c", "a: {{ .Values.a }} "));
        Peer.output(helm("install", "shop", chart.toString(), "--set=a=old"));
        TestCluster.put(
                ns,
                Live.openCrd(Flux.HELM_RELEASE.group(), "v2", "HelmRelease")
                        + configMap("values", "values.yaml: 'a: new'")
                        + helmRelease(ns, "shop", values).replace("---", RECONCILED));
        JsonNode uid = live.configMap("c").orElseThrow().at("/metadata/uid");

        stowage("apply").expect(3, "foreign-owner", "flux suspend helmrelease shop");
        TestCluster.put(ns, helmRelease(ns, "shop", "suspend: true").replace("---", RECONCILED));
        stowage("apply").expect(0);

        ObjectNode after = live.configMap("c").orElseThrow();
        assertThat(after.at("/metadata/uid")).isEqualTo(uid);
        assertThat(Json.text(after, "data", "a")).isEqualTo("new");
        assertThat(Peer.output(helm("history", "shop", "-o", "json"))).contains("\"revision\":2", "superseded");
    }

    @Test
    void waitsForADependencyUntilItsExpressionHolds() {
        String health =
                "wait: true\n  timeout: 2s\n  healthCheckExprs: [{apiVersion: %s/v1, kind: Widget, current: spec.size == 2}]"
                        .formatted(live.group());
        Tree.lay(
                folder,
                "flux.yaml",
                gitRepository(ns)
                        + kustomization(ns, "crds", "")
                        + kustomization(ns, "first", health)
                        + kustomization(ns, "then", "dependsOn: [{name: first}]"),
                "crds/crd.yaml",
                crd(live.group()),
                "first/w.yaml",
                widget(live.group()),
                "then/c.yaml",
                configMap("c", ""));
        TestCluster.put(ns, crd(live.group()));

        stowage("apply").expect(1, "Widget/" + ns + "/w");
        assertThat(live.configMap("c")).isEmpty();

        Tree.add(folder, "first/w.yaml", widget(live.group()).replace("size: 1", "size: 2"));
        stowage("apply").expect(0);
        assertThat(live.configMap("c")).isPresent();
    }

    @Test
    void waitsForTheReleasesOfADependencyThatWaits() {
        Tree.lay(
                folder,
                "flux.yaml",
                gitRepository(ns)
                        + kustomization(ns, "first", "wait: true")
                        + kustomization(ns, "then", "dependsOn: [{name: first}]"),
                "first/r.yaml",
                helmRelease(ns, "server", "timeout: 1s"),
                "then/c.yaml",
                configMap("c", ""));
        Tree.chart(
                folder.resolve("server"),
                "1.0.0",
                "templates/pod.yaml",
                "apiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec: {containers: [{name: c, image: c}]}");

        stowage("apply").expect(1, "Pod/" + ns + "/p");

        assertThat(live.configMap("c")).isEmpty();
    }

    @Test
    void forceRecreatesAllButAClaim() {
        String frozen = "{apiVersion: v1, kind: ConfigMap, metadata: {name: c}, immutable: true, data: {a: %s}}";
        String claim =
                "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: d}, spec: {accessModes: [%s], resources: {requests: {storage: 1Gi}}}}";
        Tree.lay(
                folder,
                "flux.yaml",
                gitRepository(ns) + kustomization(ns, "shop", "force: true"),
                "shop/c.yaml",
                frozen.formatted("old"),
                "shop/d.yaml",
                claim.formatted("ReadWriteOnce"));
        stowage("apply").expect(0);

        Tree.add(folder, "shop/c.yaml", frozen.formatted("new"));
        stowage("apply").expect(0);
        assertThat(Json.text(live.configMap("c").orElseThrow(), "data", "a")).isEqualTo("new");

        Tree.add(folder, "shop/d.yaml", claim.formatted("ReadWriteMany"));
        stowage("apply").expect(3, "recreate", "would lose data");
    }

    @Test
    void actsAsTheServiceAccount() {
        Tree.lay(
                folder,
                "flux.yaml",
                gitRepository(ns) + kustomization(ns, "shop", "serviceAccountName: tenant"),
                "shop/c.yaml",
                configMap("c", ""));

        stowage("apply").expect(1, "system:serviceaccount:" + ns + ":tenant");
        assertThat(live.configMap("c")).isEmpty();

        TestCluster.put(ns, """
                apiVersion: rbac.authorization.k8s.io/v1
                kind: RoleBinding
                metadata: {name: tenant}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
                subjects: [{kind: ServiceAccount, name: tenant, namespace: %s}]
                """.formatted(ns));
        stowage("apply").expect(0);
        assertThat(live.configMap("c")).isPresent();
    }

    @Test
    void decryptsWithAnAgeKeyFromTheClusterAndShowsNoValue() {
        String key = Peer.output(Peer.AGE_KEYGEN.command());
        Tree.lay(
                folder,
                "flux.yaml",
                gitRepository(ns) + kustomization(ns, "shop", "decryption: {provider: sops, secretRef: {name: keys}}"),
                "plain.yaml",
                configMap("c", "password: correct-horse").replace("---", ""));
        Tree.add(
                folder,
                "shop/c.yaml",
                Peer.output(TestCluster.PROGRAMS
                        .command(Program.SOPS)
                        .in(folder)
                        .args(
                                "encrypt",
                                "--age",
                                key.replaceFirst("(?s).*(age1\\w+).*", "$1"),
                                "--encrypted-regex",
                                "^data$",
                                "plain.yaml")));
        TestCluster.put(
                ns,
                "apiVersion: v1\nkind: Secret\nmetadata: {name: keys}\nstringData:\n  age.agekey: |\n" + key.indent(4));
        TestCluster.put(ns, configMap("c", "password: other"));

        assertThat(stowage("plan").expect(0, "password").all()).doesNotContain("correct-horse");
        stowage("apply").expect(0);

        assertThat(Json.text(live.configMap("c").orElseThrow(), "data", "password"))
                .isEqualTo("correct-horse");
    }

    private Command helm(String... arguments) {
        return TestCluster.PROGRAMS
                .command(Program.HELM)
                .args(arguments)
                .args("-n", ns, "--kubeconfig=" + TestCluster.sandbox().kubeconfig());
    }

    private Cli.Run stowage(String... words) {
        return Cli.run(Stream.concat(
                        Stream.of(words),
                        Stream.of(folder.resolve("flux.yaml"), "-n", ns, "--source", REPOSITORY + "=" + folder))
                .toArray());
    }
}
