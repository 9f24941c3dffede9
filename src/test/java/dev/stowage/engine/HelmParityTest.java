package dev.stowage.engine;

import static dev.stowage.testing.Site.configMap;
import static dev.stowage.testing.Site.job;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.manifest.Json;
import dev.stowage.testing.Pods;
import dev.stowage.testing.Site;
import dev.stowage.testing.Tree;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class HelmParityTest {
    private static final String RANDOM =
            "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData: {password: {{ randAlphaNum 16 | quote }} }\n";

    private final Site site;

    HelmParityTest(@TempDir Path root) {
        site = new Site(root);
    }

    @Test
    void eachHookRunsOnItsOwnEventInOrderOfWeight() {
        Stream<String> byEvent = Stream.of(
                        "post-install",
                        "pre-upgrade",
                        "post-upgrade",
                        "pre-rollback",
                        "post-rollback",
                        "pre-delete",
                        "post-delete",
                        "test")
                .map(event -> job(event, "helm.sh/hook: " + event));
        String[] objects = Stream.concat(
                        byEvent,
                        Stream.of(
                                configMap("c", ""),
                                job("a-second", "helm.sh/hook: pre-install, helm.sh/hook-weight: '2'"),
                                job(
                                        "z-first",
                                        "helm.sh/hook: pre-install, helm.sh/hook-weight: '-2', helm.sh/hook-delete-policy: hook-succeeded")))
                .toArray(String[]::new);
        try (Pods pods = new Pods(site, _ -> true)) {
            site.apply(site.chart("1.0.0", objects)).expect(0);
            site.writingNothing(() -> site.apply(site.chart("1.0.0", objects))).expect(0);
            site.apply(site.chart("2.0.0", objects)).expect(0);
            site.run("rollback", "app").expect(0);
            site.run("delete", "app", "--yes").expect(0);

            assertThat(pods.ran)
                    .containsExactly(
                            "z-first",
                            "a-second",
                            "post-install",
                            "pre-upgrade",
                            "post-upgrade",
                            "pre-rollback",
                            "post-rollback",
                            "pre-delete",
                            "post-delete");
        }
        assertThat(site.has("jobs", "z-first")).isFalse();
        assertThat(site.has("jobs", "a-second")).isTrue();
    }

    @Test
    void aChartSeesItsRevisionAndPrintsItsNotes() {
        String echo = configMap("c", "revision: '{{ .Release.Revision }}', upgrade: '{{ .Release.IsUpgrade }}'");
        site.apply(site.chart("1.0.0", echo)).expect(0);
        assertThat(site.data("c")).containsEntry("revision", "1").containsEntry("upgrade", "false");

        site.apply(Tree.add(site.chart("2.0.0", echo), "templates/NOTES.txt", "Welcome to {{ .Release.Name }}"))
                .expect(0, "Welcome to app");

        assertThat(site.data("c")).containsEntry("revision", "2").containsEntry("upgrade", "true");
        assertThat(site.helm("get", "notes", "app")).contains("Welcome to app");
    }

    @Test
    void aChangedLookupRendersAgainAndKeepsRandomValues() {
        site.put(configMap("settings", "region: north"));
        String copy = configMap(
                "copy", "region: {{ (lookup \"v1\" \"ConfigMap\" .Release.Namespace \"settings\").data.region }}");
        String planned = "{{- if lookup \"" + site.group + "/v1\" \"Widget\" .Release.Namespace \"w\" }}{{ end }}\n";
        Path chart =
                Tree.add(site.chart("1.0.0", copy, RANDOM, planned + site.widget("w")), "crds/crd.yaml", site.crd());
        site.apply(chart).expect(0);
        JsonNode password = site.live("secrets", "db").path("data");

        site.put(configMap("settings", "region: north, unused: x"));
        site.writingNothing(() -> site.apply(chart)).expect(0);
        site.put(configMap("settings", "region: south"));
        site.apply(chart).expect(0);

        assertThat(site.data("copy")).containsEntry("region", "south");
        assertThat(site.live("secrets", "db").path("data")).isEqualTo(password);
    }

    @Test
    void capabilitiesAreThoseOfTheClusterAfterTheRun() {
        String has = "'{{ .Capabilities.APIVersions.Has \"%s\" }}'";
        site.chart(
                "1.0.0",
                configMap(
                        "c",
                        "widgets: " + has.formatted(site.group + "/v1/Widget") + ", removed: "
                                + has.formatted("policy/v1beta1")));
        site.apply(site.project("app")).expect(0);
        assertThat(site.data("c")).containsEntry("widgets", "false").containsEntry("removed", "false");

        Tree.chart(site.root.resolve("operator"), "1.0.0", "templates/crd.yaml", site.crd());
        site.apply(site.project("app", "operator")).expect(0);

        assertThat(site.data("c")).containsEntry("widgets", "true");
    }

    @Test
    void aReleaseIsTakenOverInPlaceAndCanBeHandedBack() {
        String settings = configMap("c", "size: '{{ .Values.size }}'");
        Path chart = site.chart("1.0.0", settings, RANDOM, site.crd());
        site.helm("install", "app", chart, "--set", "size=1000000");
        JsonNode password = site.live("secrets", "db").path("data");

        site.writingNothing(() -> site.apply(chart)).expect(3, "dropped-values", "size");
        site.apply(chart, "--set", "size=1000000").expect(0);
        site.writingNothing(() -> site.apply(chart, "--set", "size=1000000")).expect(0);
        assertThat(site.live("secrets", "db").path("data")).isEqualTo(password);
        assertThat(site.helm("history", "app").lines()).hasSize(2);

        site.apply(chart, "--set", "size=2").expect(0);
        assertThat(site.helm("get", "values", "app")).contains("size: 2");
        site.helm("upgrade", "app", chart, "--set", "size=3");
        site.helm("rollback", "app", "2");
        assertThat(site.data("c")).containsEntry("size", "2");

        site.apply(site.chart("2.0.0", settings, site.crd()), "--reuse-values").expect(0);
        assertThat(site.data("c")).containsEntry("size", "2");
        assertThat(site.has("secrets", "db")).isFalse();
        site.apply(chart).expect(3, "dropped-values");

        site.helm("uninstall", "app");
        assertThat(site.has("configmaps", "c")).isFalse();
        assertThat(site.has("crds", "widgets." + site.group)).isTrue();
        site.apply(chart).expect(0);
        assertThat(site.has("configmaps", "c")).isTrue();
    }

    @Test
    void helmCanUpgradeAfterCrdsOnly() {
        site.helm("install", "app", site.chart("1.0.0", configMap("c", "k: old")));
        Path next = site.chart("2.0.0", configMap("c", "k: new"), site.crd());

        site.apply(next, "--crds", "only").expect(0);
        assertThat(site.has("crds", "widgets." + site.group)).isTrue();
        assertThat(site.data("c")).containsEntry("k", "old");
        site.run("plan", next, "--crds", "only", "--detailed-exitcode").expect(0);

        site.helm("upgrade", "app", next);
        assertThat(site.data("c")).containsEntry("k", "new");
    }

    @Test
    void aFailedUpgradeIsRolledBackAndAFailedInstallLeavesWhatWasThere() {
        site.put(configMap("before", ""));
        try (Pods _ = new Pods(site, _ -> true)) {
            site.apply(
                            site.chart(
                                    "1.0.0",
                                    configMap("before", ""),
                                    configMap("c", "k: a"),
                                    job("failing", "helm.sh/hook: post-install")),
                            "--rollback-on-failure")
                    .expect(1);
            assertThat(site.has("configmaps", "before")).isTrue();
            assertThat(site.has("configmaps", "c")).isFalse();

            site.apply(site.chart("1.0.0", configMap("c", "k: a"))).expect(0);
            site.apply(
                            site.chart(
                                    "2.0.0",
                                    configMap("c", "k: b"),
                                    configMap("added", ""),
                                    job("failing", "helm.sh/hook: post-upgrade")),
                            "--rollback-on-failure")
                    .expect(1, "rolled back");
        }
        assertThat(site.data("c")).containsEntry("k", "a");
        assertThat(site.has("configmaps", "added")).isFalse();
        assertThat(site.helm("list")).contains("deployed", "app-1.0.0");
    }

    @Test
    void aChecksumOfAGeneratedPasswordRestartsNothingAtATakeOver() {
        Path chart = Tree.chart(
                site.root.resolve("app"),
                "1.0.0",
                "templates/secret.yaml",
                """
      apiVersion: v1
      kind: Secret
      metadata: {name: s}
      data: {p: {{ dig "data" "p" (randAlpha 9 | b64enc) (lookup "v1" "Secret" .Release.Namespace "s") }}}
      """,
                "templates/web.yaml",
                Site.deployment("web", "image: a", "")
                        .replace(
                                "{metadata: {",
                                "{metadata: {annotations: {sum: x{{ include \"app/templates/secret.yaml\" . | sha256sum }} }, "));
        site.helm("install", "app", chart);
        JsonNode installed = site.live("deployments", "web").path("spec");

        site.apply(chart).expect(0, "take over");
        assertThat(site.live("deployments", "web").path("spec")).isEqualTo(installed);

        site.patch("secrets", "s", "admin", "data: {p: b3RoZXI=}");
        site.apply(chart).expect(0, "upgrade");
        assertThat(site.live("deployments", "web").path("spec")).isNotEqualTo(installed);
        assertThat(Json.text(site.live("secrets", "s"), "data", "p")).isEqualTo("b3RoZXI=");
    }

    @Test
    void aFailingTemplateIsNamedWithItsLineAndCause() {
        Map.of(
                        "{{ .Values.a.b }}",
                        "nil pointer",
                        "{{ fail \"boom\" }}",
                        "boom",
                        "{{ nope 1 }}",
                        "not defined",
                        "{{ required \"give a\" .Values.a }}",
                        "give a")
                .forEach((line, cause) -> site.run("render", site.chart("1.0.0", "# one\n# two\n" + line))
                        .expect(1, "templates/all.yaml:3", cause));
    }

    @Test
    void statusTellsWhatHelmHasDoneSince() {
        Path chart = site.chart("1.0.0", Site.configMap("c", ""));
        site.apply(chart).expect(0);

        site.helm("upgrade", "app", chart);
        site.run("status").expect(0, "superseded by Helm");
        site.helm("uninstall", "app");
        site.run("status").expect(0, "uninstalled by Helm", "incomplete");
    }
}
