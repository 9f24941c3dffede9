package dev.stowage.crd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.unit.UnitId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CrdCopiesTest {
    private static final String SIZE = "size: {type: integer}";
    private static final String COLOUR = "colour: {type: string}";

    private static Manifest crd(String properties, String... versions) {
        return Widgets.crd("example.com", Widgets.yaml("{type: object, properties: {" + properties + "}}"), versions);
    }

    private static Manifest marked(Manifest crd, String key, String value) {
        return crd.editMetadata(metadata -> Json.ensure(metadata, "annotations").put(key, value));
    }

    private static List<CrdCopies.Copy> copies(Manifest a, Manifest b) {
        return List.of(new CrdCopies.Copy(new UnitId("ns", "a"), a), new CrdCopies.Copy(new UnitId("ns", "b"), b));
    }

    private static void assertNewer(Manifest newer, Manifest older) {
        for (var copies : List.of(copies(newer, older), copies(older, newer))) {
            CrdCopies.Choice choice = CrdCopies.choose(copies, Map.of());
            assertThat(choice.winner().manifest()).isSameAs(newer);
            assertThat(choice.findings()).noneMatch(Finding::blocks);
        }
    }

    @Test
    void versionMarksComeFirst() {
        String key = "gateway.networking.k8s.io/bundle-version";
        assertNewer(marked(crd(SIZE, "v1"), key, "v1.10.0"), marked(crd(SIZE + "," + COLOUR, "v2"), key, "v1.9.1"));
    }

    @Test
    void theGeneratorsVersionIsNoMark() {
        String key = "controller-gen.kubebuilder.io/version";
        assertNewer(marked(crd(SIZE + "," + COLOUR, "v1"), key, "v0.1.0"), marked(crd(SIZE, "v1"), key, "v0.2.0"));
    }

    @Test
    void thenApiVersions() {
        assertNewer(crd(SIZE, "v1", "v2alpha1"), crd(SIZE + "," + COLOUR, "v1"));
        assertNewer(crd(SIZE, "v1"), crd(SIZE, "v1beta1", "v1"));
    }

    @Test
    void thenTheSchemaThatCoversTheOther() {
        assertNewer(crd(SIZE + "," + COLOUR, "v1"), crd(SIZE, "v1"));
        assertNewer(crd("c: {type: string, enum: [a, b]}", "v1"), crd("c: {type: string, enum: [a]}", "v1"));
    }

    @Test
    void otherwiseTheProjectMustSay() {
        var copies = copies(crd(SIZE, "v1"), crd(COLOUR, "v1"));
        assertThat(CrdCopies.choose(copies, Map.of()).findings())
                .singleElement()
                .matches(finding -> finding.blocks() && finding.rule().equals("crd-conflict"));
        for (String key : List.of("example.com", "widgets.example.com")) {
            assertThat(CrdCopies.choose(copies, Map.of(key, "b")))
                    .isEqualTo(new CrdCopies.Choice(copies.getLast(), List.of()));
        }
    }
}
