package dev.stowage.state;

import static dev.stowage.manifest.Json.text;

import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.ObjectId;
import dev.stowage.state.UnitRecord.Inputs;
import dev.stowage.state.UnitRecord.Placement;
import dev.stowage.state.UnitRecord.Summary;
import dev.stowage.unit.UnitId;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The stored form of a record. It is spelt out, so that renaming something in the code cannot change it. */
final class RecordFormat {
    private RecordFormat() {}

    static ObjectNode write(UnitRecord record) {
        Placement placement = record.placement();
        Inputs inputs = record.inputs();
        ObjectNode json = Json.object()
                .put("unit", record.id().toString())
                .put("project", placement.project())
                .put("home", placement.home())
                .put("source", placement.source())
                .put("namespace", placement.namespace())
                .put("user", placement.user())
                .put(
                        "parent",
                        placement.parent() == null ? "" : placement.parent().toString())
                .put(
                        "helmRelease",
                        placement.helmRelease() == null
                                ? ""
                                : placement.helmRelease().toString())
                .put("fingerprint", inputs.fingerprint())
                .put("output", inputs.output())
                .put("upgrade", inputs.upgrade())
                .put("reusedValues", inputs.reusedValues())
                .put("capabilities", inputs.surroundings().capabilities());
        json.set("groups", Json.array(new TreeSet<>(inputs.surroundings().groups())));
        new TreeMap<>(inputs.surroundings().lookups()).forEach(json.putObject("lookups")::put);
        json.set(
                "definitions",
                Json.array(record.definitions().stream().map(ObjectId::key).toList()));
        ArrayNode kinds = json.putArray("kinds");
        for (Resource kind : inputs.kinds()) {
            kinds.addObject()
                    .put("group", kind.kind().group())
                    .put("kind", kind.kind().name())
                    .put("version", kind.version())
                    .put("plural", kind.plural())
                    .put("namespaced", kind.namespaced());
        }
        ArrayNode history = json.putArray("history");
        for (Summary past : record.history()) {
            history.addObject()
                    .put("revision", past.number())
                    .put("time", past.time())
                    .put("status", HintsFormat.word(past.status()))
                    .put("description", past.description())
                    .put("chart", past.chart());
        }
        ArrayNode objects = json.putArray("objects");
        for (Entry entry : record.entries()) {
            objects.addObject()
                    .put("id", entry.id().key())
                    .put("apiVersion", entry.apiVersion())
                    .put("role", HintsFormat.word(entry.role()))
                    .put("hash", entry.hash())
                    .put("uid", entry.uid())
                    .put("resourceVersion", entry.version())
                    .put("mark", entry.mark())
                    .set("flags", HintsFormat.words(entry.flags()));
        }
        return json;
    }

    static UnitRecord read(JsonNode json) {
        return new UnitRecord(
                UnitId.parse(text(json, "unit")),
                new Placement(
                        text(json, "project"),
                        text(json, "home"),
                        text(json, "source"),
                        text(json, "namespace"),
                        text(json, "user"),
                        unit(text(json, "parent")),
                        unit(text(json, "helmRelease"))),
                new Inputs(
                        text(json, "fingerprint"),
                        text(json, "output"),
                        Json.isTrue(json, "upgrade"),
                        Json.isTrue(json, "reusedValues"),
                        new Surroundings(
                                Set.copyOf(Json.texts(json, "groups")),
                                text(json, "capabilities"),
                                Json.textMap(json, "lookups")),
                        Json.items(json, "kinds").stream()
                                .map(RecordFormat::kind)
                                .toList()),
                Json.items(json, "history").stream().map(RecordFormat::summary).toList(),
                Json.items(json, "objects").stream().map(RecordFormat::entry).toList(),
                Json.texts(json, "definitions").stream().map(ObjectId::fromKey).toList());
    }

    private static Resource kind(JsonNode json) {
        return new Resource(
                new Kind(text(json, "group"), text(json, "kind")),
                text(json, "version"),
                text(json, "plural"),
                Json.isTrue(json, "namespaced"));
    }

    private static Summary summary(JsonNode json) {
        return new Summary(
                (int) Json.number(json, "revision"),
                text(json, "time"),
                HintsFormat.constant(UnitRecord.Status.class, text(json, "status")),
                text(json, "description"),
                text(json, "chart"));
    }

    private static Entry entry(JsonNode json) {
        return new Entry(
                ObjectId.fromKey(text(json, "id")),
                text(json, "apiVersion"),
                HintsFormat.constant(Entry.Role.class, text(json, "role")),
                HintsFormat.constants(Hints.Flag.class, json.path("flags")),
                text(json, "hash"),
                text(json, "uid"),
                text(json, "resourceVersion"),
                text(json, "mark"));
    }

    private static @Nullable UnitId unit(String text) {
        return text.isEmpty() ? null : UnitId.parse(text);
    }
}
