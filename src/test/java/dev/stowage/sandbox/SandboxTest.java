package dev.stowage.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.cluster.Apis;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.testing.TestCluster;
import org.junit.jupiter.api.Test;

class SandboxTest {
    @Test
    void servesTheBuiltInKindsAndGivesServicesLoopbackAddresses() {
        assertThat(Apis.discover(TestCluster.cluster()).find(Kind.CRD)).isPresent();
        var service = TestCluster.put(
                TestCluster.newNamespace(),
                "{apiVersion: v1, kind: Service, metadata: {name: s}, spec: {ports: [{port: 80}]}}");
        assertThat(Json.text(service, "spec", "clusterIP")).startsWith("127.77.");
    }
}
