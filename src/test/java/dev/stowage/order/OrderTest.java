package dev.stowage.order;

import static dev.stowage.testing.Site.configMap;
import static dev.stowage.testing.Site.deployment;

import dev.stowage.testing.Site;
import dev.stowage.unit.Options;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrderTest {
    private static final String CRD = "CustomResourceDefinition/widgets.group";
    private static final String WEBHOOK = "ValidatingWebhookConfiguration/hook";

    private final Site site;

    OrderTest(@TempDir Path root) {
        site = new Site(root);
    }

    /** A Service, its Deployment, and a webhook for one resource that is served by them. */
    private String server(String container, String resource, String more) {
        return deployment("server", container, "") + """
                ---
                apiVersion: v1
                kind: Service
                metadata: {name: server}
                spec: {selector: {app: server}, ports: [{port: 443}]}
                ---
                apiVersion: admissionregistration.k8s.io/v1
                kind: ValidatingWebhookConfiguration
                metadata: {name: hook}
                webhooks:
                  - name: hook.example.com
                    sideEffects: None
                    admissionReviewVersions: [v1]
                    clientConfig: {service: {namespace: %s, name: server}}
                    rules: [{apiGroups: ['*'], apiVersions: ['*'], operations: ['*'], resources: ['%s']}]
                    %s
                """.formatted(site.namespace, resource, more);
    }

    @Test
    void kindsRecordsAndNamespacesComeBeforeTheirObjects() {
        site.folder("a", site.widget("w"), configMap("inner, namespace: elsewhere", ""), configMap("free", ""));
        site.folder(
                "b",
                site.crd(),
                deployment("operator", "image: a", ""),
                "apiVersion: v1\nkind: Namespace\nmetadata: {name: elsewhere}\n");

        Ordering.of(site, site.project("a", "b"))
                .has("the record of b", CRD, CRD + " to be ready", "Widget/w", "the final record of a")
                .has(CRD, "Deployment/operator")
                .has("Namespace/elsewhere", "ConfigMap/elsewhere/inner")
                .leavesFree("ConfigMap/free", CRD);
    }

    @Test
    void aWorkloadFollowsWhatItNamesButAwaitsNothing() {
        Ordering.of(
                        site,
                        site.folder(
                                "app",
                                deployment("web", "image: a, envFrom: [{configMapRef: {name: settings}}]", ""),
                                configMap("settings", ""),
                                """
                apiVersion: rbac.authorization.k8s.io/v1
                kind: RoleBinding
                metadata: {name: web}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: web}
                subjects: [{kind: ServiceAccount, name: default}]
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: Role
                metadata: {name: web}
                """))
                .has("ConfigMap/settings", "Deployment/web")
                .has("Role/web", "RoleBinding/web", "Deployment/web")
                .awaitsNothing();
    }

    @Test
    void dependsOnWaitsForReadiness() {
        site.folder("a", deployment("database", "image: a", ""));
        site.folder("b", configMap("c", ""));

        Ordering.of(site, site.project("b, dependsOn: [a]", "a")).has("Deployment/database to be ready", "ConfigMap/c");
    }

    @Test
    void anObjectWaitsForTheServerOfItsWebhookUnlessThatFailsOpen() {
        site.folder("issuers", site.widget("w"));
        site.folder("manager", site.crd(), server("image: a", "widgets", ""));
        Ordering.of(site, site.project("issuers", "manager"))
                .has("Deployment/server to be ready", "Widget/w")
                .has(WEBHOOK, "Widget/w");
        Ordering.of(site, site.project("issuers", "manager"), Options.DEFAULTS.with(Options.Switch.NO_WAIT))
                .has("Widget/w", WEBHOOK);

        site.folder("manager", site.crd(), server("image: a", "widgets", "failurePolicy: Ignore"));
        Ordering.of(site, site.project("issuers", "manager")).awaitsNothing();
    }

    @Test
    void whatTheServerNeedsGoesBeforeItsWebhook() {
        site.folder(
                "policy",
                server("image: a, envFrom: [{configMapRef: {name: needed}}]", "*", ""),
                configMap("needed", ""));
        site.folder("app", configMap("other", ""));

        Ordering.of(site, site.project("policy", "app"))
                .has(
                        "ConfigMap/needed",
                        "Deployment/server",
                        "Deployment/server to be ready",
                        WEBHOOK,
                        "ConfigMap/other")
                .has("the record of app", WEBHOOK);
    }

    @Test
    void whereAHookSuppliesTheCaTheUnitsOwnObjectsGoFirst() {
        site.chart(
                "1.0.0",
                site.crd(),
                site.widget("own"),
                server("image: a", "widgets", ""),
                Site.job("patch", "helm.sh/hook: post-install"));
        site.folder("other", site.widget("theirs"));

        Ordering.of(site, site.project("app", "other"))
                .has("Widget/own", WEBHOOK, "the post-install hooks of app", "Widget/theirs");
    }

    @Test
    void aPodWebhookHoldsTheWorkloadsItMatchesButNeverThePodNetwork() {
        site.folder(
                "mesh",
                server(
                        "image: a",
                        "pods",
                        "objectSelector: {matchExpressions: [{key: app, operator: NotIn, values: [server, exempt]}]}"));
        site.folder("apps", deployment("injected", "image: a", ""), deployment("exempt", "image: a", ""));
        site.folder(
                "network",
                deployment("agent", "image: a", "")
                        .replace("Deployment", "DaemonSet")
                        .replace(
                                "spec: {containers",
                                "spec: {hostNetwork: true, volumes: [{name: v, hostPath: {path: /etc/cni/net.d}}], containers"));

        Ordering.of(site, site.project("apps", "mesh", "network"))
                .has("DaemonSet/agent", "Deployment/server to be ready", "Deployment/injected")
                .has("DaemonSet/agent", WEBHOOK)
                .leavesFree("Deployment/exempt", WEBHOOK);
    }

    @Test
    void deletionRunsLastAndInReverse() {
        site.apply(site.folder(
                        "app",
                        site.crd(),
                        site.widget("w"),
                        deployment("operator", "image: a", ""),
                        configMap("settings", "")))
                .expect(0);

        Ordering.of(site, site.folder("app", site.crd(), configMap("new", "")))
                .has(
                        "ConfigMap/new",
                        "the deletion of Widget/w",
                        "the deletion of Deployment/operator",
                        "the deletion of ConfigMap/settings");
    }
}
