package dev.stowage.read.gitops;

import dev.stowage.testing.Cli;
import dev.stowage.testing.Corpus;
import dev.stowage.testing.Tree;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Flux's own example repository, with the real charts and a stand-in for podinfo. */
class FluxExampleTest {
    private static final String PODINFO = """
            apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: {{ .Release.Name }} }
            spec: {{ omit .Values.httpRoute "enabled" | toJson }}
            """;

    @ParameterizedTest
    @ValueSource(strings = {"staging", "production"})
    void appliesToASandbox(String cluster, @TempDir Path charts) {
        Tree.chart(charts.resolve("podinfo"), "6.0.0", "templates/route.yaml", PODINFO);

        Cli.offline(
                        Map.of(),
                        "apply",
                        Corpus.resolve("gitops/flux2-kustomize-helm-example/clusters/" + cluster),
                        "--sandbox",
                        "-o",
                        "json",
                        "--source",
                        "oci://quay.io/jetstack/charts/cert-manager=" + Corpus.resolve("charts/cert-manager"),
                        "--source",
                        "oci://docker.io/envoyproxy/gateway-helm=" + Corpus.resolve("charts/gateway-helm"),
                        "--source",
                        "https://stefanprodan.github.io/podinfo=" + charts)
                .expect(0, "HTTPRoute/podinfo/podinfo", "ClusterIssuer/letsencrypt", "GatewayClass/envoy");
    }
}
