package dev.stowage.ui;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Listing;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.cluster.Target;
import dev.stowage.engine.Engine;
import dev.stowage.engine.Revisions;
import dev.stowage.engine.Setup;
import dev.stowage.engine.UnitStatus;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.StowageException;
import dev.stowage.report.Report;
import dev.stowage.report.StatusReport;
import dev.stowage.state.Records;
import dev.stowage.state.UnitRecord;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What the page shows, as JSON, read from the cluster on each call. A project is a Project, the records that name it, or both. */
public final class Views {
    private record KnownOrder(List<UnitRecord> records, List<Report.Edge> edges) {}

    private final Setup setup;
    private final String namespace;
    private volatile KnownOrder lastOrder = new KnownOrder(List.of(), List.of());

    /** Shows one namespace, or all that the user may see if that is empty. */
    public Views(Setup setup, String namespace) {
        this.setup = setup;
        this.namespace = namespace;
    }

    ObjectNode overview() {
        ObjectNode view = Json.object()
                .put("context", cluster().context())
                .put("server", cluster().server());
        ArrayNode unread = view.putArray("unread");
        Map<String, ObjectNode> projects = new TreeMap<>();
        orNothing(() -> new Revisions(new Engine(setup)).all(namespace), unread).stream()
                .collect(Collectors.groupingBy(record -> record.placement().project()))
                .forEach((id, records) -> projects.put(id, line(id, stateOf(records), records.size())));
        Listing listing = new Listing(cluster(), Resource.PROJECTS, request -> request);
        for (ObjectNode project : orNothing(
                () -> namespace.isEmpty()
                        ? listing.everywhereOr(Set.of(cluster().defaultNamespace()))
                        : listing.in(Set.of(namespace)),
                unread)) {
            String id = Json.text(project, "metadata", "namespace") + "/" + Json.text(project, "metadata", "name");
            projects.put(
                    id,
                    line(
                            id,
                            stateOf(project),
                            Json.items(project, "status", "units").size()));
        }
        view.putArray("projects").addAll(projects.values());
        return view;
    }

    private static ObjectNode line(String id, String state, int units) {
        return Json.object().put("id", id).put("state", state).put("units", units);
    }

    ObjectNode project(String id) {
        ObjectNode view = Json.object().put("id", id);
        ArrayNode unread = view.putArray("unread");
        Optional<ObjectNode> resource =
                orNothing(() -> resource(id).stream().toList(), unread).stream().findFirst();
        // Its records are in another cluster.
        boolean remote = resource.filter(project -> project.path("spec").has("kubeConfigSecretRef"))
                .isPresent();
        List<UnitRecord> records = remote ? List.of() : orNothing(() -> records(id), unread);
        view.put("state", resource.map(Views::stateOf).orElse(records.isEmpty() ? "absent" : stateOf(records)));
        resource.ifPresent(
                project -> view.setAll(Map.of("spec", project.path("spec"), "status", project.path("status"))));

        Setup fresh = setup.with(setup.target().refreshed());
        JsonNode units = StatusReport.json(orNothing(() -> UnitStatus.of(fresh, records), unread));
        for (JsonNode unit : units) {
            ObjectNode unready = (ObjectNode) unit.path("notReady");
            Json.textMap(unready)
                    .forEach((object, why) ->
                            unready.put(object, setup.redactor().redact(why)));
        }
        view.set("units", units);
        view.set("order", Json.MAPPER.valueToTree(orNothing(() -> order(fresh.target(), records), unread)));
        return view;
    }

    private Optional<ObjectNode> resource(String id) {
        String[] parts = id.split("/", -1);
        return parts.length == 2 && id.matches("[a-z0-9][-a-z0-9]*/[a-z0-9][-.a-z0-9]*")
                ? cluster().find(Request.get(Resource.PROJECTS.path(parts[0], parts[1])))
                : Optional.empty();
    }

    private List<UnitRecord> records(String project) {
        return new Records(cluster())
                .ofProject(project, Set.of(namespace.isEmpty() ? cluster().defaultNamespace() : namespace)).stream()
                        .map(Records.Stored::record)
                        .toList();
    }

    /** It takes every stored revision and CRD, so it is worked out again only when a record has changed. */
    private List<Report.Edge> order(Target target, List<UnitRecord> records) {
        KnownOrder known = lastOrder;
        if (!known.records().equals(records)) {
            known = new KnownOrder(records, new InstallOrder(target, setup.redactor()).of(records));
            lastOrder = known;
        }
        return known.edges();
    }

    private static String stateOf(List<UnitRecord> records) {
        return records.stream()
                .filter(record -> !record.isDeployed())
                .findFirst()
                .orElse(records.getFirst())
                .latest()
                .status()
                .toString();
    }

    private static String stateOf(ObjectNode project) {
        return Json.items(project, "status", "conditions").stream()
                .filter(condition -> Json.text(condition, "type").equals("Ready")
                        && Json.number(condition, "observedGeneration")
                                == Json.number(project, "metadata", "generation"))
                .map(condition -> Json.text(condition, "reason"))
                .findFirst()
                .orElse("Progressing")
                .replaceAll("(?<=.)[A-Z]", " $0")
                .toLowerCase(Locale.ROOT);
    }

    /** A user may see Projects and no Secrets, or the reverse; and a cluster with no controller has no Projects. */
    private <T> List<T> orNothing(Supplier<List<T>> read, ArrayNode unread) {
        try {
            return read.get();
        } catch (StowageException e) {
            if (e instanceof ApiException api && !api.isForbidden()) {
                if (api.isNotFound()) {
                    return List.of();
                }
                throw e;
            }
            unread.add(explain(e));
            return List.of();
        }
    }

    String explain(RuntimeException failure) {
        return setup.redactor().redact(StowageException.findingOf(failure).message());
    }

    private Cluster cluster() {
        return setup.target().cluster();
    }
}
