package dev.stowage.read.kluctl.jinja;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Yaml;
import dev.stowage.testing.Tree;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class JinjaTest {
    /** Each output, and each failure, was recorded from Python's Jinja2 3.1.6 with Kluctl 2.28's settings and filters. */
    private static final ObjectNode RECORDED = Yaml.map(Path.of("src/test/resources/kluctl/jinja2.json"));

    private static final Jinja.Host HOST = new Jinja.Host() {
        @Override
        public void print(String message, Origin origin) {}

        @Override
        public String latestCommit(Path file) {
            throw new UnsupportedOperationException();
        }

        @Override
        public String image(String name) {
            return name;
        }
    };

    @TempDir
    Path folder;

    private Jinja.Rendered render(String template) {
        Json.textMap(RECORDED, "files").forEach((name, text) -> Tree.add(folder, name, text));
        Tree.add(folder, "main.yaml", template);
        return new Jinja((ObjectNode) RECORDED.path("variables"), folder, List.of(folder), HOST)
                .render(folder.resolve("main.yaml"));
    }

    @TestFactory
    Stream<DynamicTest> givesWhatJinja2Gives() {
        return Json.items(RECORDED, "cases").stream().map(recorded -> {
            String template = Json.text(recorded, "template");
            return DynamicTest.dynamicTest(template, () -> {
                if (recorded.has("fails")) {
                    assertThatThrownBy(() -> render(template), template)
                            .isInstanceOf(StowageException.class)
                            .hasMessageContaining("main.yaml:1: ");
                } else {
                    assertThat(render(template).text()).as(template).isEqualTo(Json.text(recorded, "output"));
                }
            });
        });
    }

    @Test
    void namesTheLineOfAFault() {
        String above = "a\n{# one\ntwo #}\n{% raw %}\n{{ x }}\n{%- endraw %}\n{{ [1,\n2] }}\n{%- if no %}\n";
        assertThatThrownBy(() -> render(above + "{% else %}\n{{ txet }}{% endif %}"))
                .hasMessageContaining("main.yaml:11: 'txet' is undefined\nDid you mean text?");
        assertThatThrownBy(() -> render(above + "{% elif gone %}{% endif %}"))
                .hasMessageContaining("main.yaml:10: 'gone'");
        assertThatThrownBy(() -> render(above))
                .hasMessageContaining("main.yaml:9: ")
                .hasMessageContaining("endif");
        Tree.add(folder, "bad.txt", "\n{{ gone }}");
        assertThatThrownBy(() -> render("{% include 'bad.txt' %}")).hasMessageContaining("bad.txt:2: 'gone'");
    }

    @Test
    void tracesEachLineOfOutputToTheTemplate() {
        Jinja.Rendered rendered = render("a\n{%- for x in [1, 2] %}\nb\n{%- endfor %}\n{{ 'c\\nd' }}\ne");
        assertThat(rendered.text()).isEqualTo("a\nb\nb\nc\nd\ne");
        assertThat(rendered.lines()).containsExactly(1, 3, 3, 5, 5, 6);
    }

    @Test
    void readsVariablesByPathAndMakesSlugs() {
        assertThat(render(
                                "{{ get_var('apps[1].name') }} {{ get_var(['x.y', 'map[\"a\"]']) }} {{ get_var('map.z.z', 'd') }}")
                        .text())
                .isEqualTo("a 1 d");
        assertThat(render("{{ 'Café.Example_com/ 1' | slugify }} {{ 'ab cd' | slugify(max_length=3) }}")
                        .text())
                .isEqualTo("cafe-example-com-1 ab");
    }

    @Test
    void givesTheSameForAFileSavedOnWindows() {
        assertThat(render("\uFEFFa: {{ n }}\r\n{%- if yes %}\r\nb\r\n{% endif %}\r\n")
                        .text())
                .isEqualTo("a: 3\nb\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{% include 'main.yaml' %}",
                "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}",
                "{{ range(10 ** 9) }}",
                "{{ 'abc' * 10 ** 9 }}",
                "{{ 10 ** 30 }}",
                "{% set l = [] %}{{ l.append(l) }}{{ l }}",
                "{% set n = namespace(s='ab') %}{% for i in range(99) %}{% set n.s = n.s ~ n.s %}{% endfor %}",
                "{{ text.getClass() }}"
            })
    void refusesWhatIsPastItsLimits(String template) {
        assertThatThrownBy(() -> render(template))
                .isInstanceOf(StowageException.class)
                .hasMessageContaining("main.yaml");
    }

    @Test
    void readsNothingOutsideItsRoot() {
        Tree.add(folder, "outside.txt", "secret", "project/main.yaml", "{% include '../outside.txt' %}");
        Path project = folder.resolve("project");
        assertThatThrownBy(() ->
                        new Jinja(Json.object(), project, List.of(project), HOST).render(project.resolve("main.yaml")))
                .hasMessageContaining("leaves its repository");
    }

    @Test
    void failsCleanlyOnAnyDamagedTemplate() {
        Random random = new Random(7);
        List<JsonNode> cases = Json.items(RECORDED, "cases");
        Jinja jinja = new Jinja((ObjectNode) RECORDED.path("variables"), folder, List.of(folder), HOST);
        int failures = 0;
        for (int i = 0; i < 5000; i++) {
            String one = Json.text(cases.get(random.nextInt(cases.size())), "template");
            String other = Json.text(cases.get(random.nextInt(cases.size())), "template");
            String damaged =
                    one.substring(0, random.nextInt(one.length())) + other.substring(random.nextInt(other.length()));
            Throwable thrown = catchThrowable(() -> jinja.render(damaged, new Origin("t", 1)));
            if (thrown != null) {
                failures++;
                assertThat(thrown).as(damaged).isInstanceOf(StowageException.class);
            }
        }
        assertThat(failures).isBetween(1000, 4900);
    }
}
