package dev.stowage.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.manifest.Json;
import dev.stowage.testing.Browser;
import dev.stowage.testing.Site;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

class PlanTest {
    private static final String HOSTILE = "</script><img src=x onerror=alert(1)>```[a](b)";

    private final Site site;

    PlanTest(@TempDir Path root) {
        site = new Site(root);
    }

    private JsonNode plan(Path path) {
        return Json.parse(site.writingNothing(() -> site.run("plan", path, "-o", "json"))
                .expect(0)
                .out()
                .getBytes(UTF_8));
    }

    private static String secret(String value) {
        return "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: {token: %s}\n".formatted(value);
    }

    @Test
    void showsOnlyWhatTheServerWouldStoreOtherwise() {
        site.apply(site.folder("app", Site.deployment("web", "image: a, resources: {limits: {cpu: 1}}", "")))
                .expect(0);

        JsonNode plan = plan(site.folder(
                "app", Site.deployment("web", "image: b, resources: {limits: {cpu: 1000m}}", "replicas: 1")));

        assertThat(plan.at("/units/0/changes/0/fields"))
                .singleElement()
                .satisfies(field -> assertThat(
                                Stream.of("path", "before", "after").map(key -> Json.text(field, key)))
                        .containsExactly("spec.template.spec.containers[name=c].image", "a", "b"));
        site.run("plan", site.root.resolve("app"), "--detailed-exitcode").expect(2);
    }

    @Test
    void summarisesACrdAndJudgesByThePlannedSchema() {
        site.apply(site.folder("app", site.crd(), site.widget("w"))).expect(0);

        JsonNode plan = plan(site.folder(
                "app",
                site.crd().replace("{size:", "{colour: {type: string}, size:"),
                site.widget("w") + "colour: red\n"));

        assertThat(plan.at("/units/0/changes/0/summary").toString()).contains("colour");
        assertThat(plan.at("/units/0/changes/0/fields")).isEmpty();
        assertThat(plan.at("/units/0/changes/1/fields/0/after").asString()).isEqualTo("red");
    }

    @Test
    void marksAValueThatDiffersAtEveryRender() {
        Path chart =
                site.chart("1.0.0", Site.configMap("c", "drawn: {{ randAlpha 9 | quote }}, given: '{{ .Values.v }}'"));
        site.apply(chart, "--set", "v=1").expect(0);

        assertThat(site.run("plan", chart, "--set", "v=2")
                        .expect(0)
                        .out()
                        .lines()
                        .filter(line -> line.contains("differs at every render")))
                .singleElement()
                .asString()
                .contains("data.drawn");
    }

    @ParameterizedTest
    @EnumSource(Format.class)
    void noFormatShowsASecretValueOldOrNew(Format format) {
        site.apply(site.folder("app", secret("old-hunter2"), Site.configMap("c", "url: 'db://old-hunter2@host'")))
                .expect(0);
        String rejected = "apiVersion: v1\nkind: Service\nmetadata: {name: v}\nspec: {type: new-swordfish}\n";
        Path folder = site.folder(
                "app", secret("new-swordfish"), Site.configMap("c", "url: 'db://new-swordfish@host'"), rejected);

        String shown = site.run("plan", folder, "-o", format)
                .expect(3, "invalid-object", "(hidden)")
                .all();

        for (String value : List.of("old-hunter2", "new-swordfish")) {
            assertThat(shown).doesNotContain(value, Base64.getEncoder().encodeToString(value.getBytes(UTF_8)));
        }
        assertThat(shown.contains("data.token")).isEqualTo(format != Format.SARIF);
    }

    @Test
    void usersTextStaysTextInMarkdownHtmlAndATerminal() {
        site.apply(site.folder("app", Site.configMap("c", "k: plain"))).expect(0);
        Path folder = site.folder("app", Site.configMap("c", "k: \"" + HOSTILE + "\\e[2J\""));

        assertThat(site.run("plan", folder).out()).contains(HOSTILE).doesNotContain("\033");
        assertThat(site.run("plan", folder, "-o", "html").out())
                .contains("onerror")
                .doesNotContain("<img");
        assertThat(site.run("plan", folder, "-o", "markdown").out())
                .containsPattern("(?s)\n(`{4,})diff\n.*onerror.*\n\\1\n");
    }

    @Test
    void markdownFitsACommentAndSarifPointsAtTheLine() {
        Path folder = site.folder(
                "app",
                IntStream.range(0, 400)
                        .mapToObj(n -> site.widget("w" + "x".repeat(200) + n))
                        .toArray(String[]::new));

        assertThat(site.run("plan", folder, "-o", "markdown")
                        .expect(3, "cut short")
                        .out()
                        .getBytes(UTF_8)
                        .length)
                .isLessThan(65_536);
        JsonNode second = Json.parse(
                        site.run("plan", folder, "-o", "sarif").expect(3).out().getBytes(UTF_8))
                .at("/runs/0/results/1");
        assertThat(Json.text(second, "ruleId")).isEqualTo("unknown-kind");
        assertThat(second.at("/locations/0/physicalLocation/region/startLine").asInt())
                .isEqualTo(6);
    }

    @Test
    void thePageExplainsTheOrderFiltersChangesAndShowsMarkupAsText() {
        site.folder("crds", site.crd());
        site.folder("settings", Site.configMap("c", "k: plain"));
        site.apply(site.project("settings")).expect(0);
        site.folder("settings", Site.configMap("c", "k: '" + HOSTILE + "'"));
        site.folder("widgets", site.widget("w"));
        Path page = site.root.resolve("plan.html");
        site.run("plan", site.project("widgets", "crds", "settings"), "--report", page)
                .expect(0);

        try (Browser browser = new Browser(site.root)) {
            browser.open(page.toUri().toString());
            assertThat(browser.text(".why")).contains("widgets follows crds", "its CRD must be established");
            assertThat(browser.text(".unit")).contains(HOSTILE, "Widget/");
            browser.type("input", "data.k");
            assertThat(browser.text(".unit")).contains(HOSTILE).doesNotContain("Widget/");
            assertThat(browser.errors()).isEmpty();
        }
    }
}
