package dev.stowage.read.gitops;

import static dev.stowage.testing.Yamls.REPOSITORY;
import static dev.stowage.testing.Yamls.application;
import static dev.stowage.testing.Yamls.configMap;
import static dev.stowage.testing.Yamls.crd;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Json;
import dev.stowage.read.argocd.ArgoCd;
import dev.stowage.testing.Cli;
import dev.stowage.testing.Live;
import dev.stowage.testing.TestCluster;
import dev.stowage.testing.Tree;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Argo CD's part is played by writing what it writes. */
class ArgoCdTest {
    private static final String PRUNING = "syncPolicy: {automated: {prune: true}}";
    private static final Resource APPLICATIONS = new Resource(ArgoCd.APPLICATION, "v1alpha1", "applications", true);

    private final Live live = Live.create();
    private final String ns = live.namespace();

    @TempDir
    Path folder;

    @BeforeEach
    void installCrd() {
        TestCluster.put("", Live.openCrd("argoproj.io", "v1alpha1", "Application"));
    }

    @Test
    void worksBesideTheControllerAndTakesOverOnceTheApplicationIsGone() {
        String application = application(ns, "shop", PRUNING);
        Tree.lay(folder, "apps.yaml", application, "shop/all.yaml", configMap("c", "a: new") + crd(live.group()));
        TestCluster.put(ns, application.replace("---", "status: {sync: {status: Synced}}"));
        ObjectNode before = live.putAs(
                "argocd-controller",
                configMap("c", "a: old, dropped: x")
                        .replace(
                                "name: c",
                                "name: c, annotations: {argocd.argoproj.io/tracking-id: 'shop:/ConfigMap:" + ns
                                        + "/c'}"));

        stowage("apply").expect(3, "foreign-owner", "finalizers", "delete applications.argoproj.io shop");
        stowage("plan", "--detailed-exitcode").expect(2, "ConfigMap/" + ns + "/c");
        stowage("apply", "--crds", "only").expect(0);
        assertThat(live.crd()).isNotEmpty();
        assertThat(live.configMap("c")).contains(before);

        TestCluster.cluster().send(Request.delete(APPLICATIONS.path(ns, "shop"), ""));
        stowage("apply").expect(0);

        ObjectNode after = live.configMap("c").orElseThrow();
        assertThat(after.at("/metadata/uid")).isEqualTo(before.at("/metadata/uid"));
        assertThat(Json.textMap(after, "data")).isEqualTo(Map.of("a", "new"));
        stowage("plan", "--detailed-exitcode").expect(0);
    }

    @Test
    void prunesOnlyUnderAPolicyThatDoes() {
        Tree.lay(folder, "apps.yaml", application(ns, "pruning", PRUNING) + application(ns, "manual", ""));
        Stream.of("pruning", "manual")
                .forEach(name ->
                        Tree.add(folder, name + "/all.yaml", configMap(name, "") + configMap(name + "-old", "")));
        stowage("apply").expect(0);

        Stream.of("pruning", "manual").forEach(name -> Tree.add(folder, name + "/all.yaml", configMap(name, "")));
        stowage("apply").expect(0);

        assertThat(live.configMap("pruning-old")).isEmpty();
        assertThat(live.configMap("manual-old")).isPresent();
    }

    @Test
    void neverAppliesWhatIsMeantForAnotherCluster() {
        Tree.lay(
                folder,
                "apps.yaml",
                application(ns, "here", "") + application(ns, "there", "").replace("name: in-cluster", "name: edge"),
                "here/c.yaml",
                configMap("here", ""),
                "there/c.yaml",
                configMap("there", ""));

        stowage("apply").expect(0, "other-cluster", "edge");

        assertThat(live.configMap("here")).isPresent();
        assertThat(live.configMap("there")).isEmpty();
    }

    @Test
    void keepsIgnoredFieldsAndRunsHooksWhenTheUnitChanges() {
        String hook = configMap("hook", "")
                .replace("name: hook", "name: hook, annotations: {argocd.argoproj.io/hook: PreSync}");
        Tree.lay(
                folder,
                "apps.yaml",
                application(ns, "shop", "ignoreDifferences: [{kind: ConfigMap, jsonPointers: [/data/theirs]}]"),
                "shop/all.yaml",
                configMap("c", "ours: a, theirs: a") + hook);
        stowage("apply").expect(0);
        JsonNode firstRun = live.configMap("hook").orElseThrow().at("/metadata/uid");
        live.putAs("operator", configMap("c", "theirs: changed"));
        stowage("plan", "--detailed-exitcode").expect(0);

        Tree.add(folder, "shop/all.yaml", configMap("c", "ours: b, theirs: a") + hook);
        stowage("apply").expect(0);

        assertThat(Json.textMap(live.configMap("c").orElseThrow(), "data"))
                .isEqualTo(Map.of("ours", "b", "theirs", "changed"));
        assertThat(live.configMap("hook").orElseThrow().at("/metadata/uid")).isNotEqualTo(firstRun);
    }

    @Test
    void appliesToTheClusterWhoseSecretHasTheContextsName() {
        String secret = """
                apiVersion: v1
                kind: Secret
                metadata: {name: %1$s, labels: {argocd.argoproj.io/secret-type: cluster}}
                stringData: {name: %1$s, server: "https://%1$s.example.com", config: '{"bearerToken": "key-to-%1$s"}'}
                ---
                """;
        String set = """
                apiVersion: argoproj.io/v1alpha1
                kind: ApplicationSet
                metadata: {name: everywhere}
                spec:
                  generators: [{clusters: {}}]
                  template:
                    metadata: {name: "on-{{name}}"}
                    spec:
                      source: {repoURL: "%s", path: "{{name}}"}
                      destination: {server: "{{server}}", namespace: %s}
                """.formatted(REPOSITORY, ns);
        Tree.lay(folder, "apps.yaml", secret.formatted("sandbox") + secret.formatted("edge") + set);
        List<String> clusters = List.of("sandbox", "edge", "in-cluster");
        clusters.forEach(name -> Tree.add(folder, name + "/c.yaml", configMap(name, "")));

        assertThat(stowage("apply").expect(0, "meant for the cluster edge").all())
                .doesNotContain("key-to");

        assertThat(clusters)
                .filteredOn(name -> live.configMap(name).isPresent())
                .containsExactly("sandbox");
        assertThat(TestCluster.cluster().find(Request.get(Resource.SECRETS.path(ns, "edge"))))
                .isEmpty();
    }

    @Test
    void guardsTheSwitchBetweenApplyingAndExpanding() {
        Tree.lay(folder, "apps.yaml", application(ns, "shop", PRUNING), "shop/c.yaml", configMap("c", ""));
        stowage("apply", "--no-expand").expect(0);
        assertThat(live.configMap("c")).isEmpty();

        stowage("apply").expect(3, "mode-changed");
        stowage("apply", "--allow", "mode-changed").expect(0);

        assertThat(live.configMap("c")).isPresent();
        assertThat(TestCluster.cluster().find(Request.get(APPLICATIONS.path(ns, "shop"))))
                .isPresent();

        stowage("apply", "--no-expand").expect(3, "mode-changed");
        Cli.run("forget", "shop", "-n", ns).expect(0);
        stowage("apply", "--no-expand", "--allow", "mode-changed").expect(0);
        assertThat(live.configMap("c")).isPresent();
    }

    private Cli.Run stowage(String... words) {
        return Cli.run(Stream.concat(
                        Stream.of(words),
                        Stream.of(folder.resolve("apps.yaml"), "-n", ns, "--source", REPOSITORY + "=" + folder))
                .toArray());
    }
}
