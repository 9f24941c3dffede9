package dev.stowage.order;

import dev.stowage.cluster.Cluster;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Manifests;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.Origin;
import dev.stowage.sandbox.Sandbox;
import dev.stowage.testing.Cli;
import dev.stowage.testing.Corpus;
import dev.stowage.testing.Site;
import dev.stowage.testing.TestCluster;
import dev.stowage.testing.Tree;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Public charts whose webhooks, hooks and pod network depend on one another, installed at once on an empty cluster. */
class NoDeadlockTest {
    private static final String PROJECT = """
            name: tangled
            units:
              - {name: shop, namespace: shop, path: shop}
              - {name: gate, namespace: gate, path: gate}
              - {name: ingress, namespace: ingress, path: CHARTS/ingress-nginx}
              - name: monitoring
                namespace: monitoring
                path: CHARTS/kube-prometheus-stack
                values: [prometheusOperator: {admissionWebhooks: {failurePolicy: Fail, certManager: {enabled: true}}}]
              - {name: istiod, namespace: istio-system, path: CHARTS/istiod}
              - {name: istio-base, namespace: istio-system, path: CHARTS/istio-base}
              - name: cert-manager
                namespace: cert-manager
                path: CHARTS/cert-manager
                values: [{crds: {enabled: true}, prometheus: {servicemonitor: {enabled: true}}}]
              - {name: cilium, namespace: kube-system, path: CHARTS/cilium, values: [CHARTS/cilium.values.yaml]}
            """;

    private static final String SHOP = """
            {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {istio-injection: enabled}}}
            ---
            {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: shop}, spec: {defaultBackend: {service: {name: shop, port: {number: 80}}}}}
            ---
            {apiVersion: cert-manager.io/v1, kind: Issuer, metadata: {name: own}, spec: {selfSigned: {}}}
            ---
            """ + Site.deployment("shop", "image: shop", "");

    /** Like a policy engine: it judges every Namespace, Secret and Pod, its own too. */
    private static final String GATE = """
            {apiVersion: v1, kind: Service, metadata: {name: gate}, spec: {selector: {app: gate}, ports: [{port: 443}]}}
            ---
            apiVersion: admissionregistration.k8s.io/v1
            kind: ValidatingWebhookConfiguration
            metadata: {name: gate}
            webhooks:
              - name: gate.example.com
                admissionReviewVersions: [v1]
                sideEffects: None
                clientConfig: {service: {namespace: gate, name: gate}}
                rules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [namespaces, secrets, pods]}]
            ---
            """ + Site.deployment("gate", "image: gate", "");

    @Test
    void everythingBecomesReady(@TempDir Path folder) {
        TestCluster.requireMinor(32);
        Tree.add(
                folder,
                "stowage.yaml",
                PROJECT.replace("CHARTS", Corpus.resolve("charts").toString()),
                "shop/all.yaml",
                SHOP,
                "gate/all.yaml",
                GATE);
        Set<ObjectId> planned =
                Manifests.parse(
                                Cli.run(Map.of(), "", "render", folder)
                                        .expect(0)
                                        .out(),
                                new Origin("render", 1))
                        .stream()
                        .map(Manifest::id)
                        .collect(Collectors.toSet());

        try (Sandbox sandbox = Sandbox.start(
                        TestCluster.PROGRAMS, new Sandbox.Options(TestCluster.KUBE_VERSION, true, false, List.of()));
                Cluster cluster = sandbox.connect();
                Nodes _ = new Nodes(
                        cluster, planned, new ObjectId(new Kind("apps", "DaemonSet"), "kube-system", "cilium"))) {
            Cli.run(
                            Map.of("KUBECONFIG", sandbox.kubeconfig().toString()),
                            "",
                            "apply",
                            folder,
                            "--wait",
                            "--timeout",
                            "90s")
                    .expect(0, "in 8 units");
        }
    }
}
