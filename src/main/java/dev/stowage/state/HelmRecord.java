package dev.stowage.state;

import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Hook;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Manifests;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.YamlWriter;
import dev.stowage.unit.UnitId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One revision of a release, in the JSON that Helm stores. */
public record HelmRecord(ObjectNode json) {

    /**
     * Makes the record that Helm would.
     *
     * @param release its name, and the namespace of its objects
     * @param objects everything rendered, hooks and CRDs too
     */
    public static HelmRecord of(UnitId release, UnitRecord record, Revision.Chart chart, List<Manifest> objects) {
        ObjectNode json = Json.object()
                .put("name", release.name())
                .put("namespace", release.namespace())
                .put("version", record.revision())
                .put("apply_method", "ssa")
                .put("manifest", manifest(objects));
        json.putObject("info")
                .put("first_deployed", record.history().getFirst().time())
                .put("last_deployed", record.latest().time())
                .put("description", record.latest().description())
                .put("status", record.latest().status().toString())
                .put("notes", chart.notes());
        json.putObject("chart").set("metadata", chart.metadata());
        json.set("config", chart.values());
        ArrayNode hooks = json.putArray("hooks");
        for (Manifest object : objects) {
            Hook hook = object.hints().hook();
            if (hook != null) {
                hooks.addObject()
                        .put("name", object.name())
                        .put("kind", object.kind().name())
                        .put("path", pathOf(object))
                        .put("manifest", YamlWriter.write(object.body()))
                        .put("weight", hook.weight())
                        .set("events", HintsFormat.words(hook.events()))
                        .set("delete_policies", HintsFormat.words(hook.deletions()));
            }
        }
        return new HelmRecord(json);
    }

    public int number() {
        return (int) Json.number(json, "version");
    }

    public String status() {
        return Json.text(json, "info", "status");
    }

    public UnitRecord.Summary summary() {
        UnitRecord.Status status = switch (status()) {
            case "deployed" -> UnitRecord.Status.DEPLOYED;
            case "failed" -> UnitRecord.Status.FAILED;
            default -> status().startsWith("pending") ? UnitRecord.Status.PENDING : UnitRecord.Status.SUPERSEDED;
        };
        return new UnitRecord.Summary(
                number(),
                Json.text(json, "info", "last_deployed").replaceFirst("\\.\\d+", ""),
                status,
                "by Helm",
                chart().nameAndVersion());
    }

    public Revision.Chart chart() {
        return new Revision.Chart(
                Json.ensure(json, "chart", "metadata"), Json.ensure(json, "config"), Json.text(json, "info", "notes"));
    }

    /** Its objects and hooks, in the namespaces that the chart gave them, if any. */
    public List<Manifest> objects() {
        Origin origin = new Origin("revision " + number() + " of the Helm release " + Json.text(json, "name"), 0);
        List<Manifest> objects = new ArrayList<>(Manifests.parse(Json.text(json, "manifest"), origin));
        json.path("hooks").forEach(hook -> objects.addAll(Manifests.parse(Json.text(hook, "manifest"), origin)));
        return objects.stream().map(HelmHooks::read).toList();
    }

    HelmRecord withStatus(String status) {
        ObjectNode copy = Json.object().setAll(json);
        return new HelmRecord(
                copy.set("info", Json.ensure(json, "info").deepCopy().put("status", status)));
    }

    /** The same record, with the marks that make {@code helm uninstall} spare its CRDs. */
    public HelmRecord keepingCrds() {
        return new HelmRecord(Json.object().setAll(json).put("manifest", manifest(objects())));
    }

    private static String manifest(List<Manifest> objects) {
        return objects.stream()
                .filter(object -> !object.isHook() && !object.has(Hints.Flag.IN_CRDS_FOLDER))
                .map(object -> "---\n# Source: " + pathOf(object) + "\n" + text(object))
                .collect(Collectors.joining());
    }

    /** A CRD is written as JSON, which is YAML too, and many times faster to write. */
    private static String text(Manifest object) {
        if (!object.isCrd()) {
            return YamlWriter.write(object.body());
        }
        Manifest kept = object.editMetadata(
                metadata -> Json.ensure(metadata, "annotations").put(Stamp.KEEP_ANNOTATION, "keep"));
        return Json.MAPPER.writeValueAsString(kept.body()) + "\n";
    }

    private static String pathOf(Manifest object) {
        return object.origin()
                .file()
                .replaceFirst("^.*?([^/]+/templates/)", "$1")
                .replace('\n', ' ');
    }
}
