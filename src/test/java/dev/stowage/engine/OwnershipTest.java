package dev.stowage.engine;

import static dev.stowage.testing.Site.configMap;
import static dev.stowage.testing.Site.deployment;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.cluster.Request;
import dev.stowage.cluster.Target;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Yaml;
import dev.stowage.read.Arguments;
import dev.stowage.testing.Site;
import dev.stowage.testing.TestCluster;
import dev.stowage.unit.Options;
import java.nio.file.Path;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ArrayNode;

class OwnershipTest {
    private final Site site;

    OwnershipTest(@TempDir Path root) {
        site = new Site(root);
    }

    @Test
    void driftIsShownAndRepairedWithoutANewRevision() {
        Path chart =
                site.chart("1.0.0", configMap("edited", "k: v"), configMap("deleted", ""), configMap("extended", ""));
        site.apply(chart).expect(0);
        site.patch("configmaps", "edited", "kubectl-edit", "data: {k: other}");
        site.patch("configmaps", "extended", "a-controller", "data: {theirs: kept}");
        site.delete("configmaps", "deleted");

        assertThat(site.run("status", "--detailed-exitcode")
                        .expect(2, "edited was changed", "deleted was deleted")
                        .out())
                .doesNotContain("extended");
        site.apply(chart).expect(0);

        assertThat(site.data("edited")).containsEntry("k", "v");
        assertThat(site.data("extended")).containsEntry("theirs", "kept");
        assertThat(site.run("history", "app").out().lines()).hasSize(2);
        site.run("status", "--detailed-exitcode").expect(0);
    }

    @Test
    void whatAnEarlierDeployerSetGoesWhenTheSourceDropsIt() {
        String old = deployment("web", "image: a, env: [{name: OLD, value: '1'}, {name: KEPT, value: '1'}]", "");
        TestCluster.cluster()
                .send(Request.create(site.path("deployments", ""), Yaml.map(old, new Origin("test", 1)))
                        .with("fieldManager", "helm"));
        Path folder = site.folder("app", deployment("web", "image: a, env: [{name: KEPT, value: '1'}]", ""));

        assertThat(site.run("plan", folder).expect(0, "OLD").out()).doesNotContain("terminationMessagePath");
        site.apply(folder).expect(0);

        assertThat(site.live("deployments", "web").at("/spec/template").toString())
                .contains("KEPT")
                .doesNotContain("OLD");
    }

    @Test
    void replicasUnderAnAutoscalerAreLeftAlone() {
        String scaler =
                "apiVersion: autoscaling/v2\nkind: HorizontalPodAutoscaler\nmetadata: {name: web}\nspec: {maxReplicas: 9, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}\n";
        site.apply(site.folder("app", deployment("web", "image: a", "replicas: 3")))
                .expect(0);

        Path scaled = site.folder("app", deployment("web", "image: a", ""), scaler);
        site.apply(scaled).expect(0);
        assertThat(Json.number(site.live("deployments", "web"), "spec", "replicas"))
                .isEqualTo(3);

        site.patch("deployments", "web/scale", "kube-controller-manager", "spec: {replicas: 7}");
        site.writingNothing(() -> site.apply(scaled)).expect(0);
        site.apply(site.folder("app", deployment("web", "image: b", "replicas: 1"), scaler))
                .expect(0);
        assertThat(Json.number(site.live("deployments", "web"), "spec", "replicas"))
                .isEqualTo(7);
    }

    @Test
    void anInjectedBundleAndAggregatedRulesAreLeftAlone() {
        Function<String, Path> folder = version -> site.folder("app", """
                apiVersion: admissionregistration.k8s.io/v1
                kind: ValidatingWebhookConfiguration
                metadata: {name: %s, labels: {version: %s}}
                webhooks: [{name: a.b.c, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {caBundle: Cg==, url: 'https://127.0.0.1:1'}}]
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRole
                metadata: {name: %1$s, labels: {version: %2$s}}
                aggregationRule: {clusterRoleSelectors: [{matchLabels: {rbac.authorization.k8s.io/aggregate-to-view: 'true'}}]}
                rules: []
                """.formatted(site.namespace, version));
        String webhook = "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/" + site.namespace;
        String bundle = "QUJD".repeat(40);
        site.apply(folder.apply("a")).expect(0);
        ArrayNode injection = Json.array();
        injection
                .addObject()
                .put("op", "replace")
                .put("path", "/webhooks/0/clientConfig/caBundle")
                .put("value", bundle);
        TestCluster.cluster().send(Request.jsonPatch(webhook, injection).with("fieldManager", "cainjector"));

        site.run("plan", folder.apply("a"), "--detailed-exitcode").expect(0);
        site.apply(folder.apply("b")).expect(0);

        assertThat(TestCluster.cluster().send(Request.get(webhook)).toString()).contains(bundle);
    }

    @Test
    void repeatedEnvNamesAndPortsKeepTheirMeaning() {
        site.apply(
                        site.folder(
                                "app",
                                deployment(
                                        "web",
                                        "image: a, env: [{name: P, value: a}, {name: P, value: '$(P):b'}], ports: [{name: http, containerPort: 80}, {name: metrics, containerPort: 80}]",
                                        ""),
                                "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec: {selector: {app: web}, ports: [{port: 9, targetPort: metrics}]}\n"))
                .expect(0, "repeats the env name P", "repeats the port 80/TCP");

        assertThat(site.live("deployments", "web").at("/spec/template/spec/containers/0/env"))
                .hasToString("[{\"name\":\"P\",\"value\":\"a:b\"}]");
        assertThat(site.live("services", "web").at("/spec/ports/0/targetPort").asInt())
                .isEqualTo(80);
    }

    @Test
    void anotherUnitsOrReleasesObjectIsRefusedAndAnUnownedOneAdopted() {
        site.put(configMap("unowned", ""));
        site.apply(site.folder("first", configMap("ours", ""))).expect(0);
        site.helm("install", "theirs", site.chart("1.0.0", configMap("helms", "")));

        Path second = site.folder("second", configMap("ours", ""), configMap("helms", ""), configMap("unowned", ""));
        assertThat(site.writingNothing(() -> site.apply(second))
                        .expect(3, "foreign-owner", "/first", "/theirs")
                        .all())
                .doesNotContain("unowned belongs");

        site.apply(second, "--allow", "foreign-owner").expect(0);
        site.run("delete", "first", "--yes").expect(0);
        assertThat(site.has("configmaps", "ours")).isTrue();
    }

    @Test
    void anImmutableFieldNeedsConsentAndAClaimNeverGetsIt() {
        String claim =
                "apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: data}\nspec: {accessModes: [%s], resources: {requests: {storage: 1Gi}}}\n";
        site.apply(site.folder("app", configMap("c", "k: a") + "immutable: true\n", claim.formatted("ReadWriteOnce")))
                .expect(0);

        site.writingNothing(() -> site.apply(
                        site.folder(
                                "app", configMap("c", "k: a") + "immutable: true\n", claim.formatted("ReadWriteMany")),
                        "--allow",
                        "recreate"))
                .expect(3, "no option");
        Path changed =
                site.folder("app", configMap("c", "k: b") + "immutable: true\n", claim.formatted("ReadWriteOnce"));
        site.writingNothing(() -> site.apply(changed)).expect(3, "recreate");
        site.apply(changed, "--allow", "recreate=ConfigMap/c").expect(0);

        assertThat(site.data("c")).containsEntry("k", "b");
    }

    @Test
    void aUserWithRightsInOneNamespaceCanDeployThere() {
        site.put("""
                apiVersion: rbac.authorization.k8s.io/v1
                kind: Role
                metadata: {name: deployer}
                rules: [{apiGroups: ['', coordination.k8s.io], resources: [configmaps, secrets, leases], verbs: ['*']}]
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: RoleBinding
                metadata: {name: deployer}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: deployer}
                subjects: [{kind: User, name: %s}]
                """.formatted(site.namespace));
        Function<Path, Outcome> apply = path -> {
            Engine engine = new Engine(Setup.of(
                    TestCluster.PROGRAMS,
                    Target.of("", _ -> TestCluster.cluster().as(site.namespace)),
                    Options.DEFAULTS));
            return engine.apply(engine.read(Arguments.of(path, "app", site.namespace)));
        };

        assertThat(apply.apply(site.chart("1.0.0", configMap("a", ""), configMap("b", "")))
                        .findings())
                .isEmpty();
        assertThat(apply.apply(site.chart("2.0.0", configMap("a", "k: v"))).findings())
                .isEmpty();

        assertThat(site.has("configmaps", "b")).isFalse();
    }

    @Test
    void aWorkloadCanStopRollingItsUpdatesAndStartAgain() {
        Path rolling = site.folder("app", Site.deployment("web", "image: a", ""));
        site.apply(rolling).expect(0);

        Path recreating = site.folder("app", Site.deployment("web", "image: b", "strategy: {type: Recreate}"));
        site.run("plan", recreating).expect(0, "- spec.strategy.rollingUpdate.maxSurge", "\"Recreate\"");
        site.apply(recreating).expect(0);
        assertThat(site.live("deployments", "web").at("/spec/strategy").toString())
                .isEqualTo("{\"type\":\"Recreate\"}");
        site.writingNothing(() -> site.apply(recreating)).expect(0);

        site.apply(site.folder("app", Site.deployment("web", "image: b", ""))).expect(0);
        assertThat(Json.text(site.live("deployments", "web"), "spec", "strategy", "type"))
                .isEqualTo("RollingUpdate");
    }
}
