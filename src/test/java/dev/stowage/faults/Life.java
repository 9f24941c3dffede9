package dev.stowage.faults;

import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Json;
import dev.stowage.plan.Trees;
import dev.stowage.state.Records;
import dev.stowage.state.Stamp;
import dev.stowage.state.UnitRecord;
import dev.stowage.testing.Site;
import dev.stowage.testing.TestCluster;
import dev.stowage.testing.Tree;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** One project's life in a namespace of its own: install, upgrade, migration, pruning, rollback and deletion. */
final class Life {
    /** {@code prepare} lays the source out; {@code command} brings the cluster to it. */
    record Stage(String name, Runnable prepare, List<String> command) {}

    static final int USERS_OBJECTS = 6;

    final Site site;

    Life(Path root) {
        site = new Site(root);
    }

    List<Stage> stages() {
        List<String> apply = List.of("apply", site.root.resolve("stowage.yaml").toString(), "--no-wait");
        return List.of(
                new Stage(
                        "install",
                        () -> lay(1, List.of("v1alpha1"), List.of("moves", "leaves"), List.of("stays")),
                        apply),
                new Stage(
                        "upgrade",
                        () -> {
                            IntStream.range(0, USERS_OBJECTS)
                                    .forEach(n -> site.put(widget("users-" + n, "v1alpha1", n)));
                            lay(
                                    2,
                                    List.of("v1alpha1", "v1beta1"),
                                    List.of("leaves", "new"),
                                    List.of("stays", "moves", "goes"));
                        },
                        apply),
                new Stage(
                        "migration",
                        () -> lay(3, List.of("v1"), List.of("leaves", "new"), List.of("stays", "moves", "goes")),
                        apply),
                new Stage("pruning", () -> lay(4, List.of("v1"), List.of("new"), List.of("stays", "moves")), apply),
                new Stage("rollback", () -> {}, List.of("rollback", "app", "3", "-n", site.namespace, "--no-wait")),
                new Stage(
                        "deletion", () -> {}, List.of("delete", "plain", "-n", site.namespace, "--no-wait", "--yes")));
    }

    /** The last version is the one stored. */
    private void lay(int release, List<String> versions, List<String> inChart, List<String> inFolder) {
        String schema = "schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer}}}}";
        String crd = site.crd()
                .replaceFirst(
                        "(?s)versions:.*",
                        versions.stream()
                                .map(version -> "{name: %s, served: true, storage: %s, %s}"
                                        .formatted(version, version.equals(versions.getLast()), schema))
                                .collect(Collectors.joining(", ", "versions: [", "]\n")));
        String password = """
                apiVersion: v1
                kind: Secret
                metadata: {name: password}
                data: {p: {{ dig "data" "p" (randAlpha 12 | b64enc) (lookup "v1" "Secret" .Release.Namespace "password") }}}
                """;
        Stream<String> fixed = Stream.of(
                password,
                Site.deployment("operator", "image: op:" + release, ""),
                Site.configMap("hook, annotations: {helm.sh/hook: 'pre-install,pre-upgrade'}", "release: r" + release));
        Path chart = site.chart(
                release + ".0.0",
                Stream.concat(fixed, configMaps(inChart, release)).toArray(String[]::new));
        Tree.add(chart, "crds/widgets.yaml", crd);
        site.folder(
                "plain",
                Stream.concat(Stream.of(widget("own", versions.getLast(), release)), configMaps(inFolder, release))
                        .toArray(String[]::new));
        site.project("plain", "app");
    }

    private static Stream<String> configMaps(List<String> names, int release) {
        return names.stream().map(name -> Site.configMap(name, "from-r%d: x".formatted(release)));
    }

    private String widget(String name, String version, int size) {
        return site.widget(name).replace("/v1", "/" + version).replace("size: 1", "size: " + size);
    }

    /** All that is in the namespace, and the CRD, in words that are the same for two lives that ended alike. */
    Map<String, String> snapshot() {
        Map<String, String> all = new TreeMap<>();
        ObjectNode crd = site.live("crds", "widgets." + site.group);
        all.put("crd", crd.path("spec") + " stored as " + crd.at("/status/storedVersions"));
        String widgets = site.path("widgets", "").replace("/v1/", "/" + new Crd(crd).storageVersion() + "/");
        for (String path : List.of(widgets, site.path("configmaps", ""), site.path("deployments", ""))) {
            TestCluster.cluster()
                    .list(Request.get(path))
                    .forEach(object -> all.put(
                            Json.text(object, "kind") + "/" + Json.text(object, "metadata", "name"),
                            Trees.essence(object, false) + " of " + Stamp.unitOf(object.path("metadata"))));
        }
        List<UnitRecord> records = new Records(TestCluster.cluster())
                .in(site.namespace).stream().map(Records.Stored::record).toList();
        records.forEach(record -> all.put(
                "record/" + record.id().name(),
                record.latest().status() + " "
                        + record.entries().stream()
                                .map(entry -> entry.role() + " " + entry.id())
                                .sorted()
                                .toList()));
        // A command that was killed after its last write makes a further revision when it is repeated.
        all.put(
                "secrets",
                Json.items(site.live("secrets", ""), "items").stream()
                        .map(secret -> secret.path("metadata"))
                        .filter(metadata ->
                                !Json.text(metadata, "labels", "status").equals("superseded"))
                        .map(metadata -> Json.text(metadata, "name"))
                        .filter(name -> records.stream()
                                .noneMatch(record -> record.history().stream()
                                        .anyMatch(past -> name.equals("stowage.revision." + past.number() + "."
                                                + record.id().name()))))
                        .map(name -> name.replaceFirst("\\d+$", ""))
                        .toList()
                        .toString());
        all.put(
                "leases",
                String.valueOf(TestCluster.cluster()
                        .list(Request.get(Resource.LEASES.collection(site.namespace)))
                        .size()));
        all.replaceAll((_, text) -> text.replaceAll("\\b" + site.namespace + "\\b", "here"));
        return all;
    }

    String password() {
        return site.has("secrets", "password") ? Json.text(site.live("secrets", "password"), "data", "p") : "";
    }
}
