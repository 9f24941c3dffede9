package dev.stowage.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Yaml;
import dev.stowage.manifest.YamlWriter;
import dev.stowage.testing.Cli;
import dev.stowage.testing.Tree;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The schema that editors use agrees with the reader. */
class ProjectSchemaTest {
    private static final JsonNode SOURCE = Yaml.map(Path.of("schema/stowage.schema.json"));
    private static final Schema SCHEMA =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(SOURCE);
    private static final List<String> VALUES = List.of(
            "other",
            "[other]",
            "{other: other}",
            "[{other: other}]",
            "[[other]]",
            "[]",
            "1.10",
            "[1]",
            "false",
            "null");

    @TempDir
    Path folder;

    private static ObjectNode parse(String yaml) {
        return Yaml.map(yaml, new Origin("test", 1));
    }

    @Test
    void bothKnowTheSameKeys() {
        assertThat(SOURCE.at("/properties").propertyNames()).containsExactlyElementsOf(ProjectFile.PROJECT_KEYS);
        assertThat(SOURCE.at("/definitions/unit/properties").propertyNames())
                .containsExactlyElementsOf(ProjectFile.UNIT_KEYS);
    }

    @Test
    void bothJudgeEachKindOfValueUnderEachKeyAlike() {
        Tree.chart(
                folder.resolve("app"),
                "1.0.0",
                "templates/map.yaml",
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: app}}");
        Tree.add(folder, "other", "{apiVersion: v1, kind: ConfigMap, metadata: {name: other}}");
        String project = "units: [{name: app, chart: app}, {name: other, namespace: other, path: other}]";
        for (String value : VALUES) {
            for (String key : ProjectFile.PROJECT_KEYS) {
                assertAlike(parse(project).setAll(parse(key + ": " + value)));
            }
            for (String key : ProjectFile.UNIT_KEYS) {
                ObjectNode file = parse(project);
                ((ObjectNode) file.at("/units/0")).setAll(parse(key + ": " + value));
                // Whether a name is taken or a chart can be had is beyond a schema.
                if (!value.equals("other") || !List.of("name", "chart", "repo").contains(key)) {
                    assertAlike(file);
                }
            }
        }
        assertAlike(parse("units: [{chart: app, name: Upper_Case}]"));
        assertAlike(parse("units: [{chart: app, namespace: a.b}]"));
        assertAlike(parse("units: {chart: app}"));
    }

    @Test
    void aMisspeltKeyIsRefusedByBoth() {
        String project = "units:\n- path: .\n  namepsace: team\n";
        assertThat(SCHEMA.validate(parse(project))).isNotEmpty();
        Cli.run(Map.of(), "", "render", Tree.add(folder, "stowage.yaml", project))
                .expect(1, "stowage.yaml:3", "Did you mean namespace?");
    }

    private void assertAlike(ObjectNode file) {
        Cli.Run run =
                Cli.run(Map.of(), "", "render", Tree.add(folder, "stowage.yaml", YamlWriter.write(file)), "--offline");
        assertThat(run.all()).doesNotContain("internal");
        assertThat(SCHEMA.validate(file).isEmpty()).as(file + "\n" + run.err()).isEqualTo(run.code() == 0);
    }
}
