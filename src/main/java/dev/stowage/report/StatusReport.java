package dev.stowage.report;

import dev.stowage.engine.UnitStatus;
import dev.stowage.manifest.Json;
import dev.stowage.state.UnitRecord;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What is installed, and its history. */
public final class StatusReport {
    private StatusReport() {}

    /** With {@code objects}, each unhealthy object is named; drifted ones always are. */
    public static String text(List<UnitStatus> units, boolean objects) {
        if (units.isEmpty()) {
            return "No units are installed.\n";
        }
        StringBuilder text = new StringBuilder(Table.of(
                List.of("NAMESPACE", "UNIT", "REVISION", "STATUS", "HEALTH", "DRIFT", "CHART"),
                units.stream()
                        .map(unit -> List.of(
                                unit.record().id().namespace(),
                                unit.record().id().name(),
                                String.valueOf(unit.record().revision()),
                                unit.state(),
                                unit.drifted().containsValue("deleted")
                                        ? "incomplete"
                                        : unit.unhealthy().isEmpty()
                                                ? "ready"
                                                : unit.unhealthy().size() + " not ready",
                                unit.drifted().isEmpty()
                                        ? "none"
                                        : unit.drifted().size() + " drifted",
                                unit.record().latest().chart()))
                        .toList()));
        for (UnitStatus unit : units) {
            unit.drifted().forEach((id, how) -> text.append("drift: " + id + " was " + how + "\n"));
            if (objects) {
                unit.unhealthy()
                        .forEach((id, health) -> text.append("not ready: " + id + ": " + health.detail() + "\n"));
            }
        }
        return text.toString();
    }

    public static JsonNode json(List<UnitStatus> units) {
        ArrayNode list = Json.array();
        for (UnitStatus unit : units) {
            UnitRecord record = unit.record();
            ObjectNode json = list.addObject()
                    .put("unit", record.id().name())
                    .put("namespace", record.id().namespace())
                    .put("project", record.placement().project());
            json.setAll(json(record.latest())).put("status", unit.state());
            ObjectNode unready = json.putObject("notReady");
            unit.unhealthy().forEach((id, health) -> unready.put(id.toString(), health.detail()));
            ObjectNode drift = json.putObject("drift");
            unit.drifted().forEach((id, how) -> drift.put(id.toString(), how));
        }
        return list;
    }

    public static String historyText(List<UnitRecord.Summary> history) {
        return Table.of(
                List.of("REVISION", "TIME", "STATUS", "OPERATION", "CHART"),
                history.stream()
                        .map(past -> List.of(
                                String.valueOf(past.number()),
                                past.time(),
                                past.status().toString(),
                                past.description(),
                                past.chart()))
                        .toList());
    }

    public static JsonNode historyJson(List<UnitRecord.Summary> history) {
        return Json.array().addAll(history.stream().map(StatusReport::json).toList());
    }

    private static ObjectNode json(UnitRecord.Summary past) {
        return Json.object()
                .put("revision", past.number())
                .put("time", past.time())
                .put("status", past.status().toString())
                .put("operation", past.description())
                .put("chart", past.chart());
    }
}
