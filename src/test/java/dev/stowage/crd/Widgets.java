package dev.stowage.crd;

import static dev.stowage.testing.TestCluster.cluster;

import dev.stowage.cluster.Apis;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Yaml;
import dev.stowage.programs.Lazy;
import dev.stowage.testing.TestCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A CRD of one test's own, and the steps that a run takes with it. */
final class Widgets {
    static final Lazy<Apis> APIS = new Lazy<>(() -> Apis.discover(cluster()));
    static final Origin ORIGIN = new Origin("test.yaml", 1);

    final String namespace = TestCluster.newNamespace();
    final String group = namespace + ".example.com";
    final List<Finding> notes = new ArrayList<>();
    private final AtomicInteger installs = new AtomicInteger();

    static ObjectNode yaml(String text) {
        return Yaml.map(text, ORIGIN);
    }

    /** Each version has these properties under spec, and the last is stored. */
    Manifest crd(String properties, String... versions) {
        return crd(group, yaml("{type: object, properties: {" + properties + "}}"), versions);
    }

    static Manifest crd(String group, JsonNode spec, String... versions) {
        ObjectNode body = yaml("""
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: widgets.%s}
                spec: {group: %s, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: []}
                """.formatted(group, group));
        for (String name : versions) {
            ObjectNode version = body.withArray("/spec/versions").addObject();
            version.put("name", name).put("served", true).put("storage", name.equals(versions[versions.length - 1]));
            ObjectNode root = Json.ensure(version, "schema", "openAPIV3Schema").put("type", "object");
            root.putObject("properties").set("spec", spec.deepCopy());
        }
        return new Manifest(body, ORIGIN);
    }

    Manifest widget(String name, String version, String spec) {
        return widget(name, version, yaml(spec));
    }

    Manifest widget(String name, String version, JsonNode spec) {
        ObjectNode body = Json.object().put("apiVersion", group + "/" + version).put("kind", "Widget");
        body.putObject("metadata").put("name", name).put("namespace", namespace);
        return new Manifest(body.set("spec", spec), ORIGIN);
    }

    String path(String version, String name) {
        return "/apis/%s/%s/namespaces/%s/widgets%s"
                .formatted(group, version, namespace, name.isEmpty() ? "" : "/" + name);
    }

    Request apply(Manifest widget, String manager) {
        return Request.apply(path(widget.version(), widget.name()), widget.body(), manager)
                .patience(Duration.ZERO);
    }

    ObjectNode put(String name, String version, String spec) {
        return cluster().send(apply(widget(name, version, spec), "someone-else"));
    }

    ObjectNode get(String name, String version) {
        return cluster().send(Request.get(path(version, name)));
    }

    String crdPath() {
        return Resource.CRDS.path("", "widgets." + group);
    }

    Crd live() {
        return new Crd(cluster().send(Request.get(crdPath())));
    }

    /** Applies a CRD and waits until it is in force, which a printer column shows. */
    void install(Manifest crd) {
        String column = "install" + installs.incrementAndGet();
        Manifest marked = crd.edit(body -> body.at("/spec/versions")
                .forEach(version -> ((ObjectNode) version)
                        .putArray("additionalPrinterColumns")
                        .add(yaml("{name: %s, type: string, jsonPath: .none}".formatted(column)))));
        cluster().bytes(Request.apply(crdPath(), marked.body(), "stowage").metadataOnly());
        Request table = Request.get(
                        "/apis/%s/%s/namespaces/none/widgets".formatted(group, View.readable(new Crd(crd.body()))))
                .accepting("application/json;as=Table;g=meta.k8s.io;v=v1");
        TestCluster.await(
                "the CRD",
                () -> cluster()
                        .find(table)
                        .filter(reply -> reply.toString().contains(column + '"'))
                        .isPresent());
    }

    CrdChange plan(Manifest desired, Manifest... planned) {
        return plan(new CrdPlanner.Question(desired, live().body(), false, List.of(planned), Set.of()));
    }

    static CrdChange plan(CrdPlanner.Question question) {
        return new CrdPlanner(cluster(), APIS.get()).plan(question);
    }

    void finish(CrdChange change, Predicate<Finding> allowed, Path backups) {
        if (change.last() != null) {
            change.last().finish(cluster(), this::install, allowed, backups, _ -> {}, notes::add);
        }
    }

    /** Plans and carries out a change that must need no override. */
    CrdChange upgrade(Manifest desired) {
        CrdChange change = plan(desired);
        if (change.findings().stream().anyMatch(Finding::blocks)) {
            throw new AssertionError("refused: " + change.findings());
        }
        install(change.first());
        finish(change, _ -> false, Path.of("unused"));
        return change;
    }
}
