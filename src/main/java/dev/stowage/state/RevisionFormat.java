package dev.stowage.state;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Origin;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The stored form of a revision. */
final class RevisionFormat {
    private RevisionFormat() {}

    static ObjectNode write(Revision revision) {
        ObjectNode json = Json.object();
        ArrayNode objects = json.putArray("objects");
        for (Manifest object : revision.objects()) {
            objects.addObject()
                    .put("file", object.origin().file())
                    .put("line", object.origin().line())
                    .set("hints", HintsFormat.write(object.hints()))
                    .set("body", object.body());
        }
        Revision.Chart chart = revision.chart();
        if (chart != null) {
            json.putObject("chart")
                    .put("notes", chart.notes())
                    .set("metadata", chart.metadata())
                    .set("values", chart.values());
        }
        return json;
    }

    static Revision read(JsonNode json) {
        return new Revision(
                Json.items(json, "objects").stream()
                        .map(RevisionFormat::manifest)
                        .toList(),
                json.get("chart") instanceof ObjectNode chart
                        ? new Revision.Chart(
                                Json.ensure(chart, "metadata"), Json.ensure(chart, "values"), Json.text(chart, "notes"))
                        : null);
    }

    private static Manifest manifest(JsonNode json) {
        Origin origin = new Origin(Json.text(json, "file"), (int) Json.number(json, "line"));
        return new Manifest((ObjectNode) json.path("body"), origin, HintsFormat.read(json.path("hints")));
    }
}
