package dev.stowage.controller;

import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Yaml;
import dev.stowage.testing.TestCluster;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A Project in the test cluster, and the ConfigMaps beside it. */
record TestProject(String namespace, String name) {
    /** {@code more} is further fields of the spec, as the inside of a YAML map in braces. It polls each second unless they say otherwise. */
    TestProject create(String url, String more) {
        ObjectNode spec = Json.merge(yaml("interval: 1s, source: {git: {url: '" + url + "'}}"), yaml(more));
        ObjectNode project = yaml("apiVersion: stowage.dev/v1alpha1, kind: Project, metadata: {name: " + name + "}");
        TestCluster.cluster().send(Request.create(Resource.PROJECTS.collection(namespace), project.set("spec", spec)));
        return this;
    }

    TestProject patch(String fields) {
        TestCluster.cluster().send(Request.mergePatch(path(), yaml(fields)));
        return this;
    }

    void delete() {
        TestCluster.cluster().find(Request.delete(path(), ""));
    }

    Optional<ObjectNode> find() {
        return TestCluster.cluster().find(Request.get(path()));
    }

    JsonNode status() {
        return find().orElseThrow().path("status");
    }

    /** Waits until the current spec has ended with this reason, and returns the status. */
    JsonNode await(String reason) {
        return await(reason, "");
    }

    JsonNode await(String reason, String commit) {
        AtomicReference<JsonNode> status = new AtomicReference<>();
        try {
            TestCluster.await(reason, () -> {
                ObjectNode project = find().orElseThrow();
                status.set(project.path("status"));
                return Json.number(status.get(), "observedGeneration") == Json.number(project, "metadata", "generation")
                        && Json.text(Status.readyCondition(status.get()), "reason")
                                .equals(reason)
                        && Json.text(status.get(), "attemptedRevision").startsWith(commit);
            });
        } catch (AssertionError e) {
            throw new AssertionError(
                    this + " never became " + reason + ": " + status.get().toPrettyString(), e);
        }
        return status.get();
    }

    /** Each as its reason and message. */
    List<String> events() {
        return TestCluster.cluster()
                .list(Request.get(Resource.EVENTS.collection(namespace))
                        .with("fieldSelector", "involvedObject.name=" + name))
                .stream()
                .map(event -> Json.text(event, "reason") + ": " + Json.text(event, "message"))
                .toList();
    }

    static String configMap(String name, String value) {
        return "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: %s\ndata:\n  value: '%s'\n".formatted(name, value);
    }

    /** Empty if there is no such ConfigMap. */
    String value(String configMap) {
        return TestCluster.cluster()
                .find(Request.get(Resource.CONFIG_MAPS.path(namespace, configMap)))
                .map(found -> Json.text(found, "data", "value"))
                .orElse("");
    }

    void awaitValue(String configMap, String value) {
        TestCluster.await(
                configMap + " to hold '" + value + "'", () -> value(configMap).equals(value));
    }

    static ObjectNode yaml(String fields) {
        return Yaml.map("{" + fields + "}", new Origin("test", 1));
    }

    private String path() {
        return Resource.PROJECTS.path(namespace, name);
    }
}
