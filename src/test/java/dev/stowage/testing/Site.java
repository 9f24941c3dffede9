package dev.stowage.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Yaml;
import dev.stowage.programs.Command;
import dev.stowage.programs.Program;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** One test's own namespace, API group and folder in the shared cluster, and short ways to fill and inspect them. */
public final class Site {
    public final String namespace = TestCluster.newNamespace();
    public final String group = namespace + ".example.com";
    public final Path root;

    public Site(Path root) {
        this.root = root;
    }

    /** A folder with one file, which holds these objects. */
    public Path folder(String name, String... objects) {
        return Tree.lay(root.resolve(name), "all.yaml", String.join("---\n", objects));
    }

    /** A chart named app, with one template, which holds these objects. */
    public Path chart(String version, String... objects) {
        return Tree.chart(root.resolve("app"), version, "templates/all.yaml", String.join("---\n", objects));
    }

    /** Each unit is the name of a folder, and may go on with more keys, as in {@code "b, dependsOn: [a]"}. */
    public Path project(String... units) {
        String listed = Arrays.stream(units)
                .map(unit -> "  - {namespace: %s, path: %s, name: %s}\n"
                        .formatted(namespace, unit.replaceFirst(",.*", ""), unit))
                .collect(Collectors.joining());
        return Tree.add(root, "stowage.yaml", "name: " + namespace + "\nunits:\n" + listed)
                .resolve("stowage.yaml");
    }

    public Cli.Run run(Object... arguments) {
        return Cli.run(Stream.concat(Arrays.stream(arguments), Stream.of("-n", namespace))
                .toArray());
    }

    public Cli.Run apply(Object... arguments) {
        return run(Stream.concat(Stream.of("apply"), Arrays.stream(arguments)).toArray());
    }

    /** Runs the real Helm, which must succeed. */
    public String helm(Object... arguments) {
        Command.Result result = TestCluster.PROGRAMS
                .command(Program.HELM)
                .env("KUBECONFIG", TestCluster.sandbox().kubeconfig().toString())
                .env("KUBECACHEDIR", root.resolve(".kube").toString())
                .args(Arrays.stream(arguments).map(String::valueOf).toList())
                .args("-n", namespace)
                .run();
        assertThat(result.failed()).as(result.errors()).isFalse();
        return result.output();
    }

    public ObjectNode put(String yaml) {
        return TestCluster.put(namespace, yaml);
    }

    public String path(String plural, String name) {
        String inNamespace = "/namespaces/" + namespace + "/" + plural;
        return switch (plural) {
                    case "deployments", "statefulsets" -> "/apis/apps/v1" + inNamespace;
                    case "jobs" -> "/apis/batch/v1" + inNamespace;
                    case "widgets" -> "/apis/" + group + "/v1" + inNamespace;
                    case "namespaces" -> "/api/v1/namespaces";
                    case "crds" -> Resource.CRDS.collection("");
                    default -> "/api/v1" + inNamespace;
                }
                + (name.isEmpty() ? "" : "/" + name);
    }

    public ObjectNode live(String plural, String name) {
        return TestCluster.cluster().send(Request.get(path(plural, name)));
    }

    public boolean has(String plural, String name) {
        return TestCluster.cluster()
                .find(Request.get(path(plural, name)))
                .filter(live -> !live.path("metadata").has("deletionTimestamp"))
                .isPresent();
    }

    public Map<String, String> data(String configMap) {
        return Json.textMap(live("configmaps", configMap), "data");
    }

    public void patch(String plural, String name, String manager, String yaml) {
        TestCluster.cluster()
                .send(Request.mergePatch(path(plural, name), Yaml.map(yaml, new Origin("test", 1)))
                        .with("fieldManager", manager));
    }

    public void delete(String plural, String name) {
        TestCluster.cluster().send(Request.delete(path(plural, name), ""));
    }

    /** Fails if the run changes a ConfigMap, Secret or Deployment here; records are Secrets. */
    public Cli.Run writingNothing(Supplier<Cli.Run> run) {
        Supplier<List<String>> versions = () -> Stream.of("configmaps", "secrets", "deployments")
                .flatMap(plural -> Json.items(live(plural, ""), "items").stream())
                .map(item -> Json.text(item, "metadata", "name") + "@" + Json.text(item, "metadata", "resourceVersion"))
                .toList();
        List<String> before = versions.get();
        Cli.Run result = run.get();
        assertThat(versions.get()).as(result.all()).isEqualTo(before);
        return result;
    }

    public static String configMap(String name, String data) {
        return "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: %s}\ndata: { %s }\n".formatted(name, data);
    }

    /** The container may go on with more keys, as in {@code "image: a, env: []"}; so may the spec. */
    public static String deployment(String name, String container, String spec) {
        return """
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: %s}
                spec:
                  selector: {matchLabels: {app: %1$s}}
                  template: {metadata: {labels: {app: %1$s}}, spec: {containers: [{name: c, %s}]}}
                  %s
                """.formatted(name, container, spec);
    }

    public static String job(String name, String annotations) {
        return """
                apiVersion: batch/v1
                kind: Job
                metadata: {name: %s, annotations: { %s }}
                spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: app}]}}}
                """.formatted(name, annotations);
    }

    public String crd() {
        return """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: widgets.%s}
                spec:
                  group: %1$s
                  scope: Namespaced
                  names: {kind: Widget, plural: widgets}
                  versions:
                    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer}}}}}
                """.formatted(group);
    }

    public String widget(String name) {
        return "apiVersion: %s/v1\nkind: Widget\nmetadata: {name: %s}\nsize: 1\n".formatted(group, name);
    }
}
