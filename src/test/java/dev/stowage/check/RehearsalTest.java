package dev.stowage.check;

import static dev.stowage.testing.Yamls.REPOSITORY;
import static dev.stowage.testing.Yamls.application;
import static dev.stowage.testing.Yamls.configMap;
import static dev.stowage.testing.Yamls.crd;
import static dev.stowage.testing.Yamls.widget;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.testing.TestGit;
import dev.stowage.testing.Tree;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RehearsalTest {
    private static final String POLICY = """
            apiVersion: admissionregistration.k8s.io/v1
            kind: ValidatingAdmissionPolicy
            metadata: {name: no-debug}
            spec:
              matchConstraints:
                resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]
              validations: [{expression: "!has(object.data) || !('debug' in object.data)", message: debug is forbidden}]
            ---
            apiVersion: admissionregistration.k8s.io/v1
            kind: ValidatingAdmissionPolicyBinding
            metadata: {name: no-debug}
            spec: {policyName: no-debug, validationActions: [Deny]}
            """;

    private static final String BAD_HOOK =
            "apiVersion: batch/v1\nkind: Job\nmetadata: {name: %1$s, annotations: {helm.sh/hook: %1$s} }\n---\n";

    @TempDir
    Path folder;

    @Test
    void reportsEveryRejectionOfOneRunAtItsLine() {
        Path app = Tree.lay(
                folder.resolve("app"),
                "crd.yaml",
                crd(
                        "example.com",
                        "properties: {size: {type: integer}}, x-kubernetes-validations: [{rule: self.size > 1, message: too small}]"),
                "widget.yaml",
                widget("example.com"),
                "policy.yaml",
                POLICY,
                "maps.yaml",
                configMap("fine", "a: b") + configMap("denied", "debug: x") + configMap("tolerated", "debug: x"),
                "removed.yaml",
                "apiVersion: batch/v1beta1\nkind: CronJob\nmetadata: {name: old}\n",
                "secret.yaml",
                "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: {'bad key': very-secret-value}\n",
                "services.yaml",
                """
                        apiVersion: v1
                        kind: Service
                        metadata: {name: misspelt}
                        spec:
                          ports: [{port: 80}]
                          selecter: {app: a}
                        ---
                        apiVersion: v1
                        kind: Service
                        metadata: {name: range}
                        spec:
                          ports:
                            - {name: a, port: 80}
                            - {name: b, port: 80000}
                        """,
                Silences.FILE,
                "silence: [{rule: denied, object: ConfigMap/tolerated, reason: it is being replaced}]");

        Path chart = Tree.chart(
                folder.resolve("chart"),
                "1.0.0",
                "templates/all.yaml",
                BAD_HOOK.formatted("pre-install")
                        + BAD_HOOK.formatted("pre-upgrade")
                        + configMap("after-hooks", "debug: x"));

        Checked checked =
                Checked.run(app, chart, "--allow", "invalid-object=Service/range", "--allow", "denied=after-hooks");

        assertThat(checked.findings())
                .containsExactlyInAnyOrder(
                        "refusal invalid-object app Widget/default/w",
                        "refusal invalid-object app Secret/default/s",
                        "refusal invalid-object app Service/default/misspelt",
                        "warning invalid-object app Service/default/range",
                        "refusal invalid-object chart Job/default/pre-install",
                        "refusal invalid-object chart Job/default/pre-upgrade",
                        "warning denied chart ConfigMap/default/after-hooks",
                        "refusal unknown-kind app CronJob/default/old",
                        "refusal denied app ConfigMap/default/denied");
        assertThat(checked.code()).isEqualTo(3);
        assertThat(checked.about("Widget/default/w")).contains("widget.yaml:4", "too small");
        assertThat(checked.about("Service/default/misspelt")).contains("services.yaml:6");
        assertThat(checked.about("Service/default/range")).contains("services.yaml:14");
        assertThat(checked.about("CronJob/default/old")).contains("batch/v1?");
        assertThat(checked.about("ConfigMap/default/denied")).contains("maps.yaml:6", "debug is forbidden");
        assertThat(checked.report().toString()).contains("1 silenced").doesNotContain("very-secret-value");
    }

    @Test
    void namesWhatItCouldNotRehearseAndPasses() {
        String converted = crd("example.com").replace("  versions:\n", """
                  conversion:
                    strategy: Webhook
                    webhook: {conversionReviewVersions: [v1], clientConfig: {service: {name: none, namespace: default}}}
                  versions:
                    - {name: v0, served: true, storage: false, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
                """);
        Tree.lay(
                folder,
                "stowage.yaml",
                "{name: p, units: [{path: app}, {name: remote, repo: 'https://charts.example.com', chart: remote}]}",
                "app/crd.yaml",
                converted + widget("example.com").replace("/v1", "/v0") + widget("remote.example.org"),
                "app/more.yaml",
                """
                        {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: theirs}}
                        ---
                        {apiVersion: v1, kind: Service, metadata: {name: dns}, spec: {clusterIP: 10.96.0.10, ports: [{port: 53}]}}
                        ---
                        {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: c}]}}
                        """);

        Checked checked = Checked.run(folder);

        assertThat(checked.findings()).isEmpty();
        assertThat(checked.code()).isZero();
        assertThat(checked.notRehearsed())
                .contains(
                        "remote: the chart remote of https://charts.example.com is not available offline",
                        "Pods:",
                        "taken to exist: theirs",
                        "Service/default/dns",
                        "conversion webhook: Widget/default/w",
                        "Widget.remote.example.org");
    }

    @Test
    void rehearsesAnUpgradeFromAGitRevision() {
        String service = "apiVersion: v1\nkind: Service\nmetadata: {name: s}\nspec: {ports: [{port: 80000}]}\n";
        String frozen = configMap("frozen", "a: '%s'").replace("\ndata:", "\nimmutable: true\ndata:");
        Tree.lay(
                folder,
                "apps.yaml",
                application("shop", "crds", "")
                        + application("shop", "web", "syncPolicy: {retry: {limit: 5}}")
                        + application("shop", "gone", ""),
                "crds/crd.yaml",
                crd("example.com"),
                "web/all.yaml",
                widget("example.com") + frozen.formatted(1) + service,
                "gone/c.yaml",
                configMap("gone", ""));
        TestGit.run(folder, "init", "-q", "-b", "main");
        TestGit.run(folder, "remote", "add", "origin", REPOSITORY);
        TestGit.commit(folder);
        Tree.add(
                folder,
                "apps.yaml",
                application("shop", "crds", "") + application("shop", "web", "syncPolicy: {retry: {limit: 5}}"),
                "crds/crd.yaml",
                crd("example.com", "properties: {count: {type: integer}}"),
                "web/all.yaml",
                frozen.formatted(2) + service);

        Checked checked = Checked.run(folder.resolve("apps.yaml"), "--from", "HEAD");

        assertThat(checked.findings())
                .containsExactlyInAnyOrder(
                        "refusal crd-data-loss crds CustomResourceDefinition/widgets.example.com",
                        "refusal recreate web ConfigMap/shop/frozen",
                        "refusal invalid-object web Service/shop/s");
        assertThat(checked.about("Service/shop/s"))
                .startsWith(folder.resolve("web/all.yaml").toString());
    }
}
