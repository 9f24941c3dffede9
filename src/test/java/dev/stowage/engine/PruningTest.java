package dev.stowage.engine;

import static dev.stowage.testing.Site.configMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.cluster.Apis;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.testing.Pods;
import dev.stowage.testing.Site;
import dev.stowage.testing.TestCluster;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class PruningTest {
    private static final String CLAIM =
            "apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: data%s}\nspec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}\n";

    private final Site site;

    PruningTest(@TempDir Path root) {
        site = new Site(root);
    }

    @Test
    void takesWhatLeftButKeepsCrdsClaimsAndMarkedObjects() {
        site.apply(site.folder(
                        "app",
                        configMap("a", ""),
                        configMap("gone", ""),
                        configMap("marked", ""),
                        CLAIM.formatted(""),
                        site.crd()))
                .expect(0);
        site.patch("configmaps", "marked", "a-person", "metadata: {annotations: {helm.sh/resource-policy: keep}}");

        Path less = site.folder("app", configMap("a", ""));
        site.apply(less).expect(0, "--delete-crds", "--delete-volumes");
        assertThat(site.has("configmaps", "gone")).isFalse();
        assertThat(site.has("configmaps", "marked")
                        && site.has("persistentvolumeclaims", "data")
                        && site.has("crds", "widgets." + site.group))
                .isTrue();
        site.writingNothing(() -> site.apply(less)).expect(0);

        site.apply(less, "--delete-crds", "--delete-volumes").expect(0);
        assertThat(site.has("persistentvolumeclaims", "data") || site.has("crds", "widgets." + site.group))
                .isFalse();
    }

    @Test
    void sparesAnObjectThatWasReplacedOrOnlyCopiedOurMarks() {
        site.apply(site.folder("app", configMap("a", ""), configMap("replaced", "")))
                .expect(0);
        JsonNode marks = site.live("configmaps", "replaced").path("metadata");
        site.delete("configmaps", "replaced");
        for (String name : List.of("replaced", "child")) {
            site.put("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: %s, labels: %s, annotations: %s}"
                    .formatted(name, marks.path("labels"), marks.path("annotations")));
        }

        site.apply(site.folder("app", configMap("a", ""))).expect(0);

        assertThat(site.has("configmaps", "replaced") && site.has("configmaps", "child"))
                .isTrue();
    }

    @Test
    void anObjectThatMovesBetweenUnitsStaysTheSameObject() {
        site.folder("left", configMap("a", ""), configMap("moved", ""));
        site.folder("right", configMap("b", ""));
        site.apply(site.project("left", "right")).expect(0);
        JsonNode uid = site.live("configmaps", "moved").at("/metadata/uid");
        site.folder("left", configMap("a", ""));
        site.folder("right", configMap("b", ""), configMap("moved", ""));

        site.apply(site.project("left", "right")).expect(0);
        site.run("delete", "left", "--yes").expect(0);

        assertThat(site.live("configmaps", "moved").at("/metadata/uid")).isEqualTo(uid);
    }

    @Test
    void aKindThatIsNoLongerServedDoesNotBlock() {
        site.put(site.crd());
        site.put(site.widget("warm"));
        site.apply(site.folder("app", configMap("a", ""), site.widget("w"))).expect(0);
        site.delete("crds", "widgets." + site.group);
        TestCluster.await(
                "the kind to go",
                () -> Apis.discover(TestCluster.cluster())
                        .find(new Kind(site.group, "Widget"))
                        .isEmpty());

        site.apply(site.folder("app", configMap("a", "k: v"))).expect(0);

        assertThat(site.data("a")).containsEntry("k", "v");
    }

    @Test
    void aStuckFinalizerIsNamedAndItsOperatorStays() {
        site.apply(site.folder("app", site.crd(), site.widget("w"), Site.deployment("operator", "image: a", "")))
                .expect(0);
        site.patch("widgets", "w", "operator", "metadata: {finalizers: [example.com/cleanup]}");

        site.run("delete", "app", "--yes", "--timeout", "1s").expect(1, "example.com/cleanup");
        assertThat(site.has("deployments", "operator")).isTrue();

        site.patch("widgets", "w", "operator", "metadata: {finalizers: null}");
        site.run("delete", "app", "--yes").expect(0);
        assertThat(site.live("deployments", "").path("items")).isEmpty();
        assertThat(site.live("secrets", "").path("items")).isEmpty();
    }

    @Test
    void aNamespaceGoesOnlyIfItHoldsNothingElse() {
        String empty = site.namespace + "-empty";
        String used = site.namespace + "-used";
        Function<String, String> namespace = "apiVersion: v1\nkind: Namespace\nmetadata: {name: %s}\n"::formatted;
        site.apply(site.folder(
                        "app",
                        configMap("a", ""),
                        namespace.apply(empty),
                        configMap("inner, namespace: " + empty, ""),
                        namespace.apply(used)))
                .expect(0);
        TestCluster.put(used, configMap("theirs", ""));

        site.apply(site.folder("app", configMap("a", ""))).expect(0, "theirs");

        assertThat(site.has("namespaces", empty)).isFalse();
        assertThat(site.has("namespaces", used)).isTrue();
    }

    @Test
    void refusesToPruneWhatOwnsAClaim() {
        site.apply(site.folder("app", site.crd(), site.widget("database"))).expect(0);
        String uid = Json.text(site.live("widgets", "database"), "metadata", "uid");
        site.put(CLAIM.formatted(", ownerReferences: [{apiVersion: %s/v1, kind: Widget, name: database, uid: %s}]"
                .formatted(site.group, uid)));

        site.writingNothing(() -> site.apply(site.folder("app", site.crd())))
                .expect(3, "owns-data", "PersistentVolumeClaim");
    }

    @Test
    void refusesToPruneAWholeUnitUntilItIsForgotten() {
        site.folder("a", configMap("a", ""));
        site.folder("b", configMap("b", ""));
        site.apply(site.project("a", "b")).expect(0);

        site.writingNothing(() -> site.apply(site.project("a"))).expect(3, "unit-removed", "stowage forget");
        site.run("forget", "b").expect(0);
        site.apply(site.project("a")).expect(0);

        assertThat(site.has("configmaps", "b")).isTrue();
    }

    @Test
    void refusesToPruneForAnotherFolderOfTheSameName() {
        site.apply(site.folder("one/manifests", configMap("a", ""))).expect(0);

        site.writingNothing(() -> site.apply(site.folder("two/manifests", configMap("b", ""))))
                .expect(3, "other-source");
    }

    @Test
    void aFailedRenderOrStepPrunesNothing() {
        site.apply(site.chart("1.0.0", configMap("a", ""), configMap("b", ""))).expect(0);

        site.writingNothing(() -> site.apply(site.chart("2.0.0", configMap("a", ""), "{{ fail \"no licence\" }}")))
                .expect(1, "all.yaml:6", "no licence");
        try (Pods _ = new Pods(site, _ -> true)) {
            site.apply(site.chart("2.0.0", configMap("a", ""), Site.job("failing", "helm.sh/hook: post-upgrade")))
                    .expect(1, "out of retries");
        }
        assertThat(site.has("configmaps", "b")).isTrue();

        site.apply(site.chart("3.0.0", configMap("a", ""))).expect(0);
        assertThat(site.has("configmaps", "b")).isFalse();
    }
}
