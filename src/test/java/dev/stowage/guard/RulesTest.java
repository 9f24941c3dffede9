package dev.stowage.guard;

import static dev.stowage.testing.Site.configMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.apply.Health;
import dev.stowage.apply.Readiness;
import dev.stowage.cluster.Request;
import dev.stowage.programs.Parallel;
import dev.stowage.testing.Cli;
import dev.stowage.testing.Pods;
import dev.stowage.testing.Site;
import dev.stowage.testing.TestCluster;
import dev.stowage.testing.Tree;
import java.nio.file.Path;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RulesTest {
    private final Site site;

    RulesTest(@TempDir Path root) {
        site = new Site(root);
    }

    @Test
    void everyFindingComesInOneReportAndNothingIsWritten() {
        Tree.chart(site.root.resolve("empty"), "1.0.0", "template/c.yaml", configMap("c", ""));
        site.folder(
                "a",
                configMap("twice", "k: a"),
                site.widget("w"),
                configMap("odd", "").replace("\ndata", "\ndate"));
        site.folder(
                "b",
                configMap("twice", "k: b"),
                configMap("lost, namespace: nowhere", ""),
                configMap("x", "").replace("ConfigMap", "Configmap"));

        site.writingNothing(() -> site.apply(site.project("empty", "a", "b")))
                .expect(
                        3,
                        "empty-unit",
                        "Rename template/ to templates/",
                        "duplicate-object",
                        "unknown-kind",
                        "a/all.yaml:6",
                        "invalid-object",
                        "date",
                        "missing-namespace",
                        "Did you mean ConfigMap in v1");
    }

    @Test
    void aKindThatIsDefinedAtRunTimeIsWaitedFor() {
        Path folder = site.folder("app", configMap("operator", ""), site.widget("w"));
        Future<Cli.Run> run = Parallel.start(() -> site.apply(folder, "--provides", site.group));
        TestCluster.await("the operator", () -> site.has("configmaps", "operator"));
        site.put(site.crd().replace("Namespaced", "Cluster"));

        Parallel.join(run).expect(0);
        site.writingNothing(() -> site.apply(folder)).expect(0);
        assertThat(TestCluster.cluster().find(Request.get("/apis/" + site.group + "/v1/widgets/w")))
                .isPresent();
    }

    @Test
    void aNearMissIsRefusedWhateverIsProvided() {
        site.apply(
                        site.folder("app", site.crd(), site.widget("w").replace("Widget", "Widgte")),
                        "--provides",
                        site.group)
                .expect(3, "Did you mean Widget");
    }

    @Test
    void aCycleIsShownAsAPath() {
        site.folder("a", site.widget("w"));
        site.folder("b", site.crd());

        site.writingNothing(() -> site.apply(site.project("a", "b, dependsOn: [a]")))
                .expect(1, "cycle", "b depends on a", "its CRD must be established");
    }

    @Test
    void aFailureStopsItsDependentsAndNothingElse() {
        Tree.chart(
                site.root.resolve("broken"),
                "1.0.0",
                "templates/all.yaml",
                Site.job("failing", "helm.sh/hook: pre-install") + "---\n" + configMap("own", ""));
        site.folder("dependent", configMap("dependent", ""));
        site.folder("independent", configMap("independent", ""));

        try (Pods _ = new Pods(site, _ -> true)) {
            site.apply(site.project("broken", "dependent, dependsOn: [broken]", "independent"))
                    .expect(1, "out of retries");
        }

        assertThat(site.has("configmaps", "independent")).isTrue();
        assertThat(site.has("configmaps", "own") || site.has("configmaps", "dependent"))
                .isFalse();
    }

    @Test
    void aTimeoutSaysWhatIsNotReadyAndWhy() {
        site.put(
                "apiVersion: v1\nkind: Event\nmetadata: {name: e}\ninvolvedObject: {name: web-abc, namespace: %s}\nreason: BackOff\nmessage: cannot pull the image\n"
                        .formatted(site.namespace));
        Path folder = site.folder("app", Site.deployment("web", "image: a", ""));

        site.apply(folder, "--wait", "--timeout", "1s")
                .expect(1, "Deployment/" + site.namespace + "/web", "0 of 1", "cannot pull the image");
        try (Pods _ = new Pods(site, _ -> true)) {
            site.apply(folder, "--wait").expect(0);
        }
    }

    private String policy(String forbidden) {
        return """
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata: {name: %1$s}
      spec:
        matchConstraints: {resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}]}
        validations: [{expression: "request.namespace != '%1$s' || object.data.k != '%2$s'"}]
      ---
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata: {name: %1$s}
      spec: {policyName: %1$s, validationActions: [Deny]}
      """.formatted(site.namespace, forbidden);
    }

    @Test
    void whatAPolicyDeniesIsRefusedUnlessTheRunChangesThatPolicy() {
        TestCluster.requireMinor(30);
        site.apply(site.folder("app", policy("new"), configMap("c", "k: old"))).expect(0);
        Path denied = site.folder("app", policy("new"), configMap("c", "k: new"), configMap("other", "k: v"));
        TestCluster.await("the policy", () -> site.run("plan", denied).code() != 0);

        site.writingNothing(() -> site.apply(denied)).expect(3, "refusal denied");
        site.apply(site.folder("app", configMap("c", "k: new"), policy("old"))).expect(0);
        assertThat(site.data("c")).containsEntry("k", "new");
    }

    @Test
    void crdsWithoutAnOperatorAreEstablishedWhenTheRunEnds() {
        site.apply(site.folder("app", site.crd())).expect(0);

        assertThat(Readiness.of(site.live("crds", "widgets." + site.group), null))
                .isEqualTo(Health.READY);
    }

    @Test
    void theServersWarningsAreShown() {
        site.patch(
                "namespaces",
                site.namespace,
                "admin",
                "metadata: {labels: {pod-security.kubernetes.io/warn: baseline}}");
        Path folder = site.folder("app", Site.deployment("web", "image: a, securityContext: {privileged: true}", ""));

        TestCluster.await(
                "the label to count", () -> site.run("plan", folder).out().contains("server-warning"));
        site.apply(folder).expect(0, "would violate PodSecurity \"baseline:latest\"");
    }
}
