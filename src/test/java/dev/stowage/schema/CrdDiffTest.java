package dev.stowage.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Yaml;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CrdDiffTest {
    private static Crd crd(String spec) {
        return new Crd(Yaml.map("spec: {" + spec + "}", new Origin("test", 1)));
    }

    private static Crd withField(String schema) {
        return crd(
                "versions: [{name: v1, schema: {openAPIV3Schema: {type: object, properties: {f: {" + schema + "}}}}}]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            type: integer | type: number | widens   v1 f: type integer -> number
            type: string | type: integer | narrows  v1 f: type string -> integer
            enum: [a, b] | enum: [a] | narrows  v1 f: no longer allows b
            maximum: 5 | maximum: 9 | widens   v1 f: maximum 5 -> 9
            minLength: 1 | minLength: 2 | narrows  v1 f: minLength 1 -> 2
            pattern: a | pattern: b | narrows  v1 f: pattern a -> b
            format: date | nullable: false | widens   v1 f: format date removed
            required: [] | required: [x] | narrows  v1 f: requires x
            default: 1 | default: 2 | narrows  v1 f: default 1 -> 2
            items: {properties: {x: {}}} | items: {} | narrows  v1 f[].x: removed
            additionalProperties: {} | additionalProperties: {properties: {x: {}}} | widens   v1 f.*.x: added
            x-kubernetes-preserve-unknown-fields: true | nullable: false | narrows  v1 f: unknown fields are dropped
            type: array | type: array, x-kubernetes-list-type: set | narrows  v1 f: list type atomic -> set
            type: string | type: string, x-kubernetes-validations: [{rule: r}] | narrows  v1 f: new rule: r
            description: a | description: b | cosmetic v1: 1 description changed
            """)
    void classifiesAChangeOfSchema(String before, String after, String line) {
        assertThat(CrdDiff.between(withField(before), withField(after)).lines()).containsExactly(line);
    }

    @Test
    void classifiesChangesOutsideTheSchema() {
        Crd before = crd(
                "conversion: {strategy: Webhook}, versions: [{name: v1alpha1}, {name: v1beta1, served: true, storage: true, subresources: {status: {}}}]");
        Crd after = crd("scope: Cluster, versions: [{name: v1beta1}, {name: v1, storage: true}]");
        assertThat(CrdDiff.between(before, after).lines())
                .containsExactly(
                        "narrows  scope Namespaced -> Cluster",
                        "narrows  conversion webhook removed",
                        "narrows  v1alpha1: version removed",
                        "narrows  v1beta1: no longer served",
                        "narrows  v1beta1: status subresource removed",
                        "widens   v1: version added",
                        "widens   storage version v1beta1 -> v1");
    }

    @Test
    void whatTheServerFillsInIsNoChange() {
        Crd live = crd("conversion: {strategy: None}, names: {kind: Widget, singular: widget, listKind: WidgetList}");
        assertThat(CrdDiff.between(live, crd("names: {kind: Widget}")).changes())
                .isEmpty();
    }
}
