package dev.stowage.read.argocd;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Yaml;
import dev.stowage.read.Fields;
import dev.stowage.read.gitops.Catalog;
import dev.stowage.read.gitops.Selector;
import dev.stowage.read.gitops.UnsupportedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Works out the parameter sets of an ApplicationSet's generators. */
final class Generators {
    /** Well above real use; a matrix of matrices could otherwise exhaust memory. */
    private static final int MOST_ROWS = 100_000;

    /** Stands for a generator whose values and selector have been dealt with. */
    private static final Fields FINISHED =
            new Fields(_ -> new Origin("", 0), List.of(), Json.object().set("list", Json.object()));

    /**
     * One parameter set before its generator's {@code values} are filled in.
     *
     * @param inherited what the first generator of a matrix gave
     */
    private record Row(ObjectNode own, ObjectNode inherited, Fields generator) {}

    private final Templates templates;
    private final List<Manifest> clusters;
    private final Repositories repositories;
    private final Map<JsonNode, List<ObjectNode>> known = new HashMap<>();

    Generators(Templates templates, List<Manifest> clusters, Repositories repositories) {
        this.templates = templates;
        this.clusters = clusters;
        this.repositories = repositories;
    }

    /** The map under the generator's one type key. */
    static Fields bodyOf(Fields generator) {
        List<String> types = generator.entries().keySet().stream()
                .filter(key -> !key.equals("selector"))
                .toList();
        if (types.size() != 1) {
            throw generator.fault(
                    "a generator must have exactly one type, such as list or git",
                    "Start each with a dash of its own.");
        }
        return generator.get(types.getFirst());
    }

    List<ObjectNode> parameters(Fields generator) {
        List<ObjectNode> rows =
                finish(rows(generator, Json.object())).stream().map(Row::own).toList();
        Fields body = bodyOf(generator);
        if (!body.get("flatList").flag(false)) {
            return rows;
        }
        ObjectNode all = Json.object();
        all.putArray("clusters").addAll(rows);
        return List.of(all);
    }

    private List<Row> rows(Fields generator, ObjectNode inherited) {
        Fields body = bodyOf(generator);
        List<ObjectNode> rows = known.get(generator.value());
        if (rows == null) {
            rows = generate(body);
            known.put(generator.value(), rows);
        }
        return rows.stream().map(row -> new Row(row, inherited, generator)).toList();
    }

    private List<ObjectNode> generate(Fields body) {
        String type = body.path().getLast();
        return switch (type) {
            case "list" -> list(body);
            case "clusters" -> clusters(body);
            case "git" -> new GitGenerator(body, templates, repositories).parameters();
            case "matrix" -> matrix(body);
            case "merge" -> merge(body);
            case "scmProvider", "pullRequest", "plugin", "clusterDecisionResource" ->
                throw new UnsupportedException(
                        body.origin(), "the " + type + " generator", "Write what it finds as a list generator.");
            default ->
                throw body.fault("unknown generator '" + type + "'", "Use list, clusters, git, matrix or merge.");
        };
    }

    /** Adds each row's values, in one batch, and applies its generator's selector. */
    private List<Row> finish(List<Row> rows) {
        if (rows.isEmpty()) {
            return rows;
        }
        List<Templates.Job> jobs = rows.stream()
                .map(row -> new Templates.Job(
                        bodyOf(row.generator()).get("values").value(), Json.merge(row.inherited(), row.own())))
                .toList();
        List<JsonNode> values =
                templates.render(jobs, bodyOf(rows.getFirst().generator()).get("values"));
        List<Row> finished = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            ObjectNode own = values.get(i).isEmpty()
                    ? row.own()
                    : Json.merge(row.own(), templates.shaped(Json.object().set("values", values.get(i))));
            Fields selector = row.generator().get("selector");
            if (!selector.isPresent() || Selector.of(selector).matches(Json.textMap(Templates.flat(own)))) {
                finished.add(new Row(own, row.inherited(), row.generator()));
            }
        }
        return finished;
    }

    private List<ObjectNode> list(Fields body) {
        List<JsonNode> elements = new ArrayList<>(
                body.get("elements").items().stream().map(Fields::value).toList());
        Fields yaml = body.get("elementsYaml");
        Yaml.documents(yaml.text(), new Origin("elementsYaml", 1))
                .forEach(document -> elements.addAll(Json.items(document.value())));
        if (!elements.stream().allMatch(JsonNode::isObject)) {
            throw body.fault("each element of a list generator must be a map", "");
        }
        return elements.stream()
                .map(element -> templates.shaped((ObjectNode) element))
                .toList();
    }

    private List<ObjectNode> clusters(Fields body) {
        Selector selector = Selector.of(body.get("selector"));
        List<ObjectNode> rows = new ArrayList<>();
        if (selector.requirements().isEmpty()
                && clusters.stream()
                        .noneMatch(secret -> Destinations.Place.of(secret).isHome())) {
            rows.add(cluster(Destinations.HOME, "", Json.object()));
        }
        clusters.stream()
                .filter(secret -> selector.matches(Json.textMap(secret.body(), "metadata", "labels")))
                .forEach(secret -> rows.add(cluster(
                        Destinations.Place.of(secret),
                        Catalog.data(secret).getOrDefault("project", ""),
                        secret.body().path("metadata"))));
        return rows;
    }

    private ObjectNode cluster(Destinations.Place place, String project, JsonNode metadata) {
        ObjectNode row = Json.object()
                .put("name", place.name())
                .put("nameNormalized", normalized(place.name()))
                .put("server", place.server())
                .put("project", project);
        for (String part : List.of("labels", "annotations")) {
            Json.textMap(metadata, part).forEach(Json.ensure(row, "metadata", part)::put);
        }
        // This annotation repeats the whole Secret.
        Json.ensure(row, "metadata", "annotations").remove("kubectl.kubernetes.io/last-applied-configuration");
        return templates.shaped(row);
    }

    static String normalized(String name) {
        String plain = name.toLowerCase(Locale.ROOT).replaceAll("[^-a-z0-9.]", "-");
        return plain.substring(0, Math.min(253, plain.length())).replaceAll("^[-.]+|[-.]+$", "");
    }

    private List<ObjectNode> matrix(Fields body) {
        List<Fields> pair = body.get("generators").items();
        if (pair.size() != 2) {
            throw body.fault("a matrix takes exactly two generators", "Nest another matrix for a third.");
        }
        List<ObjectNode> firsts = parameters(pair.getFirst());
        Fields second = pair.getLast();
        List<JsonNode> seconds = templates.render(
                firsts.stream()
                        .map(first -> new Templates.Job(withValues(second.value(), null), first))
                        .toList(),
                second);
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < firsts.size(); i++) {
            Fields generator = new Fields(second.locate(), second.path(), withValues(seconds.get(i), second.value()));
            ObjectNode first = firsts.get(i);
            if (bodyOf(generator).get("flatList").flag(false)) {
                rows.add(new Row(parameters(generator).getFirst(), first, FINISHED));
            } else {
                rows.addAll(rows(generator, first));
            }
            if (rows.size() > MOST_ROWS) {
                throw body.fault(
                        "the matrix gives more than " + MOST_ROWS + " combinations", "Split the ApplicationSet.");
            }
        }
        return finish(rows).stream().map(row -> combine(row, body)).toList();
    }

    /** A generator's values may use its own parameters, so they are taken out while the rest of it is filled in. */
    private static JsonNode withValues(JsonNode generator, @Nullable JsonNode original) {
        JsonNode copy = generator.deepCopy();
        for (String type : List.of("clusters", "git")) {
            if (copy.path(type) instanceof ObjectNode body) {
                body.remove(List.of("values", "template"));
                if (original != null && original.path(type).has("values")) {
                    body.set("values", original.path(type).path("values"));
                }
            }
        }
        return copy;
    }

    private ObjectNode combine(Row row, Fields matrix) {
        if (!templates.isNested()) {
            row.own().forEachEntry((key, value) -> {
                if (row.inherited().has(key) && !row.inherited().path(key).equals(value)) {
                    throw matrix.fault(
                            "both generators give the parameter '" + key + "'", "Rename one, or set pathParamPrefix.");
                }
            });
        }
        return Json.merge(row.own(), row.inherited());
    }

    private List<ObjectNode> merge(Fields body) {
        List<String> keys = body.get("mergeKeys").texts();
        List<Fields> parts = body.get("generators").items();
        if (keys.isEmpty() || parts.size() < 2) {
            throw body.fault("a merge needs mergeKeys and at least two generators", "");
        }
        Map<List<String>, ObjectNode> merged = byKeys(parts.getFirst(), keys);
        for (Fields part : parts.subList(1, parts.size())) {
            byKeys(part, keys).forEach((key, row) -> merged.computeIfPresent(key, (_, base) -> Json.merge(base, row)));
        }
        return List.copyOf(merged.values());
    }

    private Map<List<String>, ObjectNode> byKeys(Fields generator, List<String> keys) {
        Map<List<String>, ObjectNode> rows = new LinkedHashMap<>();
        for (ObjectNode row : parameters(generator)) {
            ObjectNode flat = Templates.flat(row);
            List<String> key = keys.stream().map(name -> Json.text(flat, name)).toList();
            if (rows.put(key, row) != null) {
                throw generator.fault(
                        "the generator gives the merge key " + key + " twice",
                        "Add a key to mergeKeys that tells them apart.");
            }
        }
        return rows;
    }
}
