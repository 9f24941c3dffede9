package dev.stowage.read.terraform;

import static dev.stowage.testing.Yamls.configMap;
import static dev.stowage.testing.Yamls.crd;
import static dev.stowage.testing.Yamls.terraformPlan;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.manifest.Json;
import dev.stowage.programs.Command;
import dev.stowage.programs.Program;
import dev.stowage.testing.Cli;
import dev.stowage.testing.Live;
import dev.stowage.testing.Peer;
import dev.stowage.testing.TestCluster;
import dev.stowage.testing.Tree;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The provider's part is played by Helm, whose library it is. */
class TerraformTest {
    private static final String TEMPLATE = configMap("c", "token: '{{ .Values.token }}'");

    @TempDir
    Path folder;

    @Test
    void upgradesCrdsAheadOfHelmReleaseAndRefusesTheRest() {
        Live live = Live.create();
        Path chart = Tree.chart(
                folder.resolve("app"), "1.0.0", "crds/crd.yaml", crd(live.group()), "templates/c.yaml", TEMPLATE);
        Peer.output(helm(live, chart));
        ObjectNode before = live.configMap("c").orElseThrow();
        Tree.chart(
                chart,
                "2.0.0",
                "crds/crd.yaml",
                crd(live.group(), "properties: {size: {type: integer}, colour: {type: string} }"),
                "templates/c.yaml",
                TEMPLATE,
                "templates/crd.yaml",
                crd("new-" + live.group()));
        String plan = terraformPlan(
                live.namespace(), chart, ", \"set_sensitive\": [{\"name\": \"token\", \"value\": \"correct-horse\"}]");

        piped(plan, "apply", "-").expect(3, "foreign-owner", "helm_release.app");
        assertThat(piped(plan, "plan", "-").expect(0, "token").all()).doesNotContain("correct-horse");
        piped(plan, "apply", "-", "--crds", "only").expect(0);

        assertThat(live.crd().toString()).contains("colour");
        assertThat(live.configMap("c")).contains(before);
        // Helm refuses a templated object that exists without its marks.
        assertThat(Peer.output(helm(live, chart))).contains("REVISION: 2");

        piped(plan, "apply", "-", "--allow", "foreign-owner").expect(0);
        assertThat(Json.text(live.configMap("c").orElseThrow(), "data", "token"))
                .isEqualTo("correct-horse");

        Tree.add(
                folder,
                "stowage.yaml",
                "{name: %1$s, units: [{path: app, namespace: %1$s, values: [{token: other}]}]}"
                        .formatted(live.namespace()));
        Cli.run("apply", folder).expect(0);
        assertThat(Json.text(live.configMap("c").orElseThrow(), "data", "token"))
                .isEqualTo("other");
    }

    @Test
    void rendersCrdsInAShapeThatForEachTakes() {
        String served = crd("b.example.com")
                .replace("---", "status: {storedVersions: []}\n---")
                .replace("metadata: {", "metadata: {creationTimestamp: null, ");
        Path chart = Tree.chart(
                folder.resolve("app"),
                "1.0.0",
                "crds/both.yaml",
                crd("a.example.com") + served,
                "templates/c.yaml",
                TEMPLATE);
        Tree.add(
                folder,
                "crds.json",
                Cli.offline(Map.of(), "render", chart, "--crds", "only", "-o", "json")
                        .expect(0)
                        .out(),
                "main.tf",
                """
                        resource "terraform_data" "crd" {
                          for_each = jsondecode(file("crds.json"))
                          input    = each.value
                        }
                        """);
        Peer.output(tofu("plan", "-out=saved"));
        String plan = Peer.output(tofu("show", "-json", "saved"));

        List<JsonNode> resources =
                Json.items(Json.parse(plan.getBytes(UTF_8)), "planned_values", "root_module", "resources");
        assertThat(resources)
                .extracting(resource -> Json.text(resource, "index"))
                .containsExactly(
                        "CustomResourceDefinition/widgets.a.example.com",
                        "CustomResourceDefinition/widgets.b.example.com");
        // kubernetes_manifest refuses a status, and cannot keep a null that the server fills in.
        assertThat(resources.toString()).doesNotContain("storedVersions", "creationTimestamp");

        Cli.run(Map.of(), plan, "render", "-").expect(0, "no-releases");
        Cli.offline(Map.of(), "render", folder.resolve("saved")).expect(1, "terraform show -json");
        Peer.output(tofu("apply", "saved"));
        Cli.run(Map.of(), Peer.output(tofu("show", "-json")), "render", "-").expect(0, "no-releases");
        Cli.offline(Map.of(), "render", folder.resolve("terraform.tfstate")).expect(1, "terraform show -json");
    }

    private Command tofu(String... arguments) {
        return Peer.TOFU.command().in(folder).args(arguments);
    }

    private static Command helm(Live live, Path chart) {
        return TestCluster.PROGRAMS
                .command(Program.HELM)
                .args("upgrade", "--install", "app", chart.toString(), "--server-side=false", "-n", live.namespace())
                .args("--kubeconfig=" + TestCluster.sandbox().kubeconfig());
    }

    private static Cli.Run piped(String plan, Object... arguments) {
        return Cli.run(Map.of("KUBECONFIG", TestCluster.sandbox().kubeconfig().toString()), plan, arguments);
    }
}
