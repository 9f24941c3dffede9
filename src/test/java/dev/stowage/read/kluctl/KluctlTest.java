package dev.stowage.read.kluctl;

import static dev.stowage.testing.Yamls.configMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifests;
import dev.stowage.manifest.Origin;
import dev.stowage.testing.Cli;
import dev.stowage.testing.Corpus;
import dev.stowage.testing.Live;
import dev.stowage.testing.TestCluster;
import dev.stowage.testing.Tree;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class KluctlTest {
    private static final String HOOK =
            "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: %1$s, annotations: {kluctl.io/hook: %1$s}}\n---\n";

    @TempDir
    Path folder;

    @Test
    void takesOverInPlaceAndThenPrunes() {
        Live live = Live.create();
        String ns = live.namespace();
        Tree.lay(
                folder,
                ".kluctl.yaml",
                "{discriminator: '" + ns + "-{{ target.name }}', targets: [{name: prod}]}",
                "deployment.yaml",
                """
                        overrideNamespace: %1$s
                        vars: [{clusterConfigMap: {namespace: %1$s, name: vars, key: vars}}]
                        deployments:
                          - path: app
                          - barrier: true
                          - deleteObjects: [{group: "", kind: ConfigMap, namespace: %1$s, name: legacy}]
                        """.formatted(ns),
                "app/all.yaml",
                configMap("c", "a: '{{ colour }}'") + configMap("leaving", ""),
                "app/hooks.yaml",
                HOOK.formatted("post-deploy-initial") + HOOK.formatted("post-deploy-upgrade"));
        TestCluster.put(ns, configMap("vars", "vars: 'colour: blue'") + configMap("legacy", ""));
        ObjectNode before = live.putAs("kluctl", configMap("c", "a: red, dropped: x"));

        Cli.run("apply", folder).expect(0);

        ObjectNode after = live.configMap("c").orElseThrow();
        assertThat(after.at("/metadata/uid")).isEqualTo(before.at("/metadata/uid"));
        assertThat(Json.textMap(after, "data")).isEqualTo(Map.of("a", "blue"));
        assertThat(Json.text(after, "metadata", "labels", "kluctl.io/discriminator"))
                .isEqualTo(ns + "-prod");
        assertThat(live.configMap("legacy")).isEmpty();
        assertThat(live.configMap("post-deploy-initial")).isEmpty();
        assertThat(live.configMap("post-deploy-upgrade")).isPresent();
        Cli.run("plan", folder, "--detailed-exitcode").expect(0);

        Tree.add(folder, "app/all.yaml", configMap("c", "a: '{{ colour }}'"));
        Cli.run("apply", folder).expect(0);
        assertThat(live.configMap("leaving")).isEmpty();
    }

    @Test
    void keepsToTheContextOfItsTarget() {
        Tree.lay(folder, ".kluctl.yaml", "targets: [{name: prod, context: production}]", "c.yaml", configMap("c", ""));

        Cli.run("apply", folder, "--context", "sandbox").expect(1, "meant for the context production");
    }

    @ParameterizedTest
    @CsvSource({
        "simple, simple, 3",
        "simple, another, 3",
        "simple-helm, simple-helm, 7",
        "microservices-demo/1-basic-project, local, 24",
        "microservices-demo/2-helm-integration, local, 29",
        "microservices-demo/3-templating-and-multi-env, local, 27",
        "microservices-demo/3-templating-and-multi-env, test, 30",
        "microservices-demo/3-templating-and-multi-env, prod, 30"
    })
    void rendersKluctlsOwnExamples(String project, String target, int objects) {
        Cli.Run run = Cli.offline(
                Map.of(), "render", Corpus.resolve("gitops/kluctl-examples/" + project), "--target", target);

        assertThat(Manifests.parse(run.expect(0).out(), new Origin("output", 1)))
                .hasSize(objects);
    }
}
