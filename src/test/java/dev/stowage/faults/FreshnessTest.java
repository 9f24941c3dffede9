package dev.stowage.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.cluster.Request;
import dev.stowage.testing.Cli;
import dev.stowage.testing.Site;
import dev.stowage.testing.TestCluster;
import dev.stowage.testing.TestGit;
import dev.stowage.testing.Tree;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An unchanged run trusts its records. Each thing that can change behind their back must still be noticed. */
class FreshnessTest {
    private final Site site;
    private final Relay relay;
    private final Path repository;
    private final Path application;
    private int runs;

    FreshnessTest(@TempDir Path root) throws Exception {
        site = new Site(root);
        relay = new Relay(TestCluster.sandbox(), 1, root);
        repository = Tree.chart(
                root.resolve("app"),
                "1.0.0",
                "crds/widgets.yaml",
                site.crd(),
                "values.yaml",
                "level: a",
                "templates/all.yaml",
                Site.configMap("c", "level: {{ .Values.level }}, kube: {{ .Capabilities.KubeVersion.Version }}"));
        TestGit.run(repository, "init", "--initial-branch=main");
        commit();
        application = root.resolve("application.yaml");
        follow("main");
    }

    private void commit() {
        TestGit.commit(repository);
        TestGit.run(repository, "tag", "--force", "stable");
    }

    private void follow(String ref) {
        Tree.add(site.root, "application.yaml", """
                apiVersion: argoproj.io/v1alpha1
                kind: Application
                metadata: {name: app, namespace: %s}
                spec:
                  source: {repoURL: '%s', targetRevision: %s, path: .}
                  destination: {server: 'https://kubernetes.default.svc', namespace: %1$s}
                """.formatted(site.namespace, repository.toUri(), ref));
    }

    private Cli.Run apply(String cache) {
        relay.prepare(0, Optional.empty());
        return Cli.run(
                        Map.of(
                                "KUBECONFIG",
                                relay.kubeconfig().toString(),
                                "STOWAGE_CACHE",
                                site.root.resolve(cache).toString()),
                        "",
                        "apply",
                        application,
                        "-n",
                        site.namespace)
                .expect(0);
    }

    /** Applies, and sees that a rerun with an empty cache writes nothing, not even a Lease. */
    private void settle() {
        apply("cache");
        apply("empty-" + runs++).expect(0, "No changes");
        assertThat(relay.writes).hasValue(0);
    }

    @AfterEach
    void stop() {
        relay.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"main", "stable"})
    void aMovedBranchOrTag(String ref) {
        follow(ref);
        settle();

        Tree.add(repository, "values.yaml", "level: b");
        commit();
        settle();

        assertThat(site.data("c")).containsEntry("level", "b");
    }

    @Test
    void aChangedOrDeletedObject() {
        settle();

        site.patch("configmaps", "c", "admin", "data: {level: edited}");
        settle();
        assertThat(site.data("c")).containsEntry("level", "a");

        site.delete("configmaps", "c");
        site.delete("crds", "widgets." + site.group);
        TestCluster.await(
                "the CRD to go",
                () -> TestCluster.cluster()
                        .find(Request.get(site.path("crds", "widgets." + site.group)))
                        .isEmpty());
        settle();
        assertThat(site.has("configmaps", "c") && site.has("crds", "widgets." + site.group))
                .isTrue();
    }

    @Test
    void aNewClusterVersion() {
        settle();

        relay.claimedVersion = "v1.34.99";
        settle();

        assertThat(site.data("c")).containsEntry("kube", "v1.34.99");
    }
}
