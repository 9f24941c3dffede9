package dev.stowage.read.kluctl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.cluster.Target;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Yaml;
import dev.stowage.read.Fields;
import dev.stowage.read.kluctl.jinja.Jinja;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An entry of {@code vars} that reads the cluster. */
record ClusterVariables(Fields entry, Fields source, Target target, Jinja jinja) {
    Optional<JsonNode> load(String key) {
        boolean general = key.equals("clusterObject");
        source.requireKeys(
                general
                        ? List.of(
                                "kind",
                                "apiVersion",
                                "namespace",
                                "name",
                                "labels",
                                "list",
                                "path",
                                "render",
                                "parseYaml")
                        : List.of("name", "labels", "namespace", "key", "targetPath"));
        String kind = general ? Remotes.required(source, "kind") : key.substring("cluster".length());
        if (source.get("name").isPresent() == source.get("labels").isPresent()) {
            throw source.fault(key + " needs either name or labels", "");
        }
        if (!target.exists()) {
            return Variables.missing(entry, source, key + " needs a cluster, and this command uses none");
        }
        List<ObjectNode> objects = resource(
                        kind, general ? source.get("apiVersion").text() : "v1")
                .map(this::objects)
                .orElse(List.of());
        if (objects.isEmpty()) {
            return Variables.missing(entry, source, "the cluster has no such " + kind);
        }
        if (objects.size() > 1 && !source.get("list").flag(false)) {
            throw source.fault(objects.size() + " objects match", "Narrow the labels.");
        }
        List<JsonNode> values = objects.stream()
                .flatMap(object -> (general ? field(object) : data(object, kind)).stream())
                .toList();
        if (values.size() < objects.size()) {
            return Variables.missing(
                    entry,
                    source,
                    "the " + kind + " has no "
                            + source.get(general ? "path" : "key").text());
        }
        return Optional.of(source.get("list").flag(false) ? Json.array().addAll(values) : values.getFirst());
    }

    private Optional<Resource> resource(String kind, String apiVersion) {
        if (!apiVersion.isEmpty()) {
            return target.apis().find(Kind.of(apiVersion, kind), apiVersion.substring(apiVersion.indexOf('/') + 1));
        }
        List<Kind> known = target.apis().kinds().stream()
                .filter(served -> served.name().equals(kind))
                .toList();
        if (known.size() > 1) {
            throw source.fault("several API groups have the kind " + kind, "Add apiVersion.");
        }
        return known.stream().findFirst().flatMap(target.apis()::find);
    }

    private List<ObjectNode> objects(Resource resource) {
        String namespace = resource.namespaced() ? source.get("namespace").text() : "";
        if (source.get("name").isPresent()) {
            String within = resource.namespaced() ? Remotes.required(source, "namespace") : "";
            return target
                    .cluster()
                    .find(
                            resource,
                            new ObjectId(
                                    resource.kind(), within, source.get("name").text()))
                    .stream()
                    .toList();
        }
        String selector = Json.textMap(source.get("labels").value()).entrySet().stream()
                .map(label -> label.getKey() + "=" + label.getValue())
                .collect(Collectors.joining(","));
        return target
                .cluster()
                .list(Request.get(resource.collection(namespace)).with("labelSelector", selector))
                .stream()
                .sorted(Comparator.comparing(ObjectId::of))
                .toList();
    }

    private Optional<JsonNode> data(ObjectNode object, String kind) {
        return Optional.ofNullable(object.path("data").get(Remotes.required(source, "key")))
                .map(stored -> kind.equals("Secret")
                        ? new String(Base64.getDecoder().decode(Json.text(stored)), UTF_8)
                        : Json.text(stored))
                .map(text -> quietly(() -> Variables.content(
                        entry, Yaml.documents(jinja.render(text, source.origin()), source.origin()))));
    }

    private Optional<JsonNode> field(ObjectNode object) {
        List<String> pointers = FieldPath.parse(Remotes.required(source, "path"), source.get("path")::fault)
                .pointersIn(object);
        if (pointers.size() > 1) {
            throw source.get("path").fault("the path matches several fields", "Name one.");
        }
        return pointers.stream()
                .findFirst()
                .map(object::at)
                .map(value -> source.get("render").flag(false)
                        ? quietly(() -> Templates.renderStrings(value, jinja, source::origin))
                        : value)
                .map(value -> source.get("parseYaml").flag(false)
                        ? quietly(() -> Templates.value(Json.text(value), source.origin()))
                        : value);
    }

    /** A parser's message may quote its input, which here may be secret. */
    private JsonNode quietly(Supplier<JsonNode> parse) {
        try {
            return parse.get();
        } catch (StowageException _) {
            throw source.fault(
                    "what the cluster holds here is not a valid template of YAML",
                    "Correct the object. Its text is not shown, as it may be secret.");
        }
    }
}
