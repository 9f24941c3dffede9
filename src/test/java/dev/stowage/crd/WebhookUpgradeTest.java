package dev.stowage.crd;

import static dev.stowage.testing.TestCluster.cluster;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.cluster.Request;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class WebhookUpgradeTest {
    private final Widgets widgets = new Widgets();

    @AutoClose
    private final ConversionWebhook webhook;

    WebhookUpgradeTest() throws Exception {
        webhook = new ConversionWebhook();
        widgets.install(crd("v1alpha1"));
        widgets.put("w", "v1alpha1", "size: 3");
    }

    private Manifest crd(String... versions) {
        return widgets.crd("width: {type: integer}", versions)
                .edit(body -> new Crd(body)
                        .version("v1alpha1")
                        .map(version -> (ObjectNode) version.at("/schema/openAPIV3Schema/properties/spec/properties"))
                        .ifPresent(properties -> properties.set("size", properties.remove("width"))));
    }

    private void assertConverted(String version) {
        assertThat(widgets.get("w", version).get("spec")).isEqualTo(Widgets.yaml("width: 3"));
        assertThat(widgets.put("w", version, "width: 4").at("/spec/width").asInt())
                .isEqualTo(4);
    }

    @Test
    void migratesThroughTheOldWebhookBeforeItGoes() {
        widgets.upgrade(webhook.serving(crd("v1alpha1", "v1")));
        CrdChange change = widgets.upgrade(crd("v1"));
        webhook.stop();
        assertThat(change.last().beforeOperator()).isTrue();
        assertThat(widgets.live().convertsByWebhook()).isFalse();
        assertConverted("v1");
    }

    @Test
    void migratesToTheVersionThatBothReleasesKnow() {
        widgets.upgrade(webhook.serving(crd("v1beta1", "v1alpha1")));
        widgets.upgrade(webhook.serving(crd("v1beta1", "v1")));
        assertThat(widgets.live().storedVersions()).containsExactly("v1beta1", "v1");
        assertConverted("v1");
    }

    @Test
    void asksForAReleaseInBetween() {
        CrdChange change = widgets.plan(webhook.serving(crd("v1beta1", "v1")));
        assertThat(change.findings().getFirst().blocks()).isTrue();
        assertThat(change.findings().getFirst().remedy()).contains("serves both v1alpha1 and v1beta1");
    }

    @Test
    void objectsBehindADeadWebhookAreNotTakenForAbsent() {
        webhook.stop();
        widgets.install(webhook.serving(crd("v1alpha1", "v1")));
        assertThat(widgets.plan(crd("v1")).findings())
                .singleElement()
                .matches(Finding::blocks)
                .matches(finding -> finding.message().contains("cannot be listed"));
        assertThat(CrdRemoval.check(cluster(), widgets.live(), Set.of()))
                .singleElement()
                .matches(Finding::blocks);
    }

    @Test
    void leavesAConversionThatTheOperatorSet() {
        ObjectNode patch = Json.object();
        patch.putObject("spec").set("conversion", webhook.conversion());
        cluster().send(Request.mergePatch(widgets.crdPath(), patch).with("fieldManager", "operator"));
        widgets.upgrade(crd("v1alpha1", "v1"));
        widgets.upgrade(crd("v1"));
        assertThat(widgets.live().convertsByWebhook()).isTrue();
        assertConverted("v1");
    }

    @Test
    void needsNoWebhookForARenamedVersion() {
        widgets.install(webhook.serving(crd("v1alpha1")));
        ObjectNode injected = Json.object();
        Json.ensure(injected, "spec", "conversion", "webhook", "clientConfig")
                .set("caBundle", webhook.conversion().at("/webhook/clientConfig/caBundle"));
        injected.put("apiVersion", "apiextensions.k8s.io/v1").put("kind", "CustomResourceDefinition");
        cluster().send(Request.apply(widgets.crdPath(), injected, "injector"));
        widgets.upgrade(widgets.crd("size: {type: integer}", "v1"));
        assertThat(widgets.get("w", "v1").at("/spec/size").asInt()).isEqualTo(3);
    }
}
