package dev.stowage.controller;

import static java.util.Objects.requireNonNull;

import dev.stowage.manifest.Json;
import dev.stowage.plan.Plan;
import dev.stowage.report.Report;
import dev.stowage.state.Entry;
import dev.stowage.state.UnitRecord;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The next status of a Project, made by editing the last. Its texts must already be redacted. */
final class Status {
    private static final int MOST_FINDINGS = 20;
    private static final int MOST_LINES = 20;
    private static final int MOST_CHANGES = 100;
    private static final int LONGEST_TEXT = 1_000;

    final ObjectNode json;
    private final Spec spec;
    private final UnaryOperator<String> presentable;
    private boolean eventful = true;

    Status(ObjectNode last, Spec spec, UnaryOperator<String> presentable) {
        this.json = last.deepCopy();
        this.spec = spec;
        this.presentable = presentable;
    }

    static JsonNode readyCondition(JsonNode status) {
        return condition(status, "Ready");
    }

    private static JsonNode condition(JsonNode status, String type) {
        return Json.items(status, "conditions").stream()
                .filter(condition -> Json.text(condition, "type").equals(type))
                .findFirst()
                .orElseGet(Json::object);
    }

    static Set<UnitId> units(JsonNode status) {
        return Json.items(status, "units").stream().map(Status::idOf).collect(Collectors.toSet());
    }

    private static UnitId idOf(JsonNode unit) {
        return new UnitId(Json.text(unit, "namespace"), Json.text(unit, "name"));
    }

    /** Whether another tool or a person has made a revision since the Project last did. */
    static boolean isBehind(JsonNode status, List<UnitRecord> records) {
        Map<UnitId, Integer> revisions =
                records.stream().collect(Collectors.toMap(UnitRecord::id, UnitRecord::revision));
        return Json.items(status, "units").stream()
                .anyMatch(unit -> Json.number(unit, "revision") != revisions.getOrDefault(idOf(unit), 0));
    }

    Status in(State state, String message) {
        ArrayNode conditions = Json.array().add(condition("Ready", state.ready, state, message));
        if (!state.also.isEmpty()) {
            conditions.add(condition(state.also, "True", state, message));
        }
        json.put("observedGeneration", spec.generation()).set("conditions", conditions);
        return this;
    }

    private ObjectNode condition(String type, String value, State state, String message) {
        JsonNode before = condition(json, type);
        String since = Json.text(before, "status").equals(value)
                ? Json.text(before, "lastTransitionTime")
                : Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        return Json.object()
                .put("type", type)
                .put("status", value)
                .put("reason", state.reason)
                .put("message", shown(message))
                .put("observedGeneration", spec.generation())
                .put("lastTransitionTime", since);
    }

    /** The end of a run. {@code success} is the message unless a finding stood in the way. */
    Status ended(State state, List<Report.Problem> findings, String success) {
        List<Report.Problem> blocking =
                findings.stream().filter(Report.Problem::blocks).toList();
        json.remove(List.of("findings", "plan"));
        findings.stream()
                .limit(MOST_FINDINGS)
                .forEach(finding -> json.withArray("findings").add(json(finding)));
        if (!spec.request().isEmpty()) {
            json.put("lastHandledRequest", spec.request());
        }
        return in(state, blocking.isEmpty() ? success : summary(blocking));
    }

    private static String summary(List<Report.Problem> blocking) {
        Report.Problem first = blocking.getFirst();
        String subject = StringUtils.firstNonEmpty(first.object(), first.place(), first.unit());
        return Stream.of(first.rule().equals("error") ? "" : first.rule(), subject, first.message())
                        .filter(StringUtils::isNotEmpty)
                        .collect(Collectors.joining(": "))
                + (blocking.size() > 1 ? " (and " + (blocking.size() - 1) + " more)" : "");
    }

    private ObjectNode json(Report.Problem finding) {
        ObjectNode entry = Json.object()
                .put("rule", finding.rule())
                .put("severity", finding.severity())
                .put("unit", shown(finding.unit()))
                .put("object", shown(finding.object()))
                .put("origin", shown(finding.place()))
                .put("message", shown(finding.message()))
                .put("remedy", shown(Remedies.forProject(finding.remedy())));
        entry.properties().removeIf(field -> Json.text(field.getValue()).isEmpty());
        finding.evidence().stream()
                .limit(MOST_LINES)
                .forEach(line -> entry.withArray("evidence").add(shown(line)));
        return entry;
    }

    /** Lists the units that are installed, then those that are wanted and not installed yet. */
    Status units(List<UnitRecord> records, List<Unit> wanted) {
        Map<String, ObjectNode> units = new TreeMap<>();
        wanted.forEach(one -> units.put(one.id().toString(), unit(one.id()).put("state", "absent")));
        records.forEach(record -> units.put(
                record.id().toString(),
                unit(record.id())
                        .put("state", record.latest().status().toString())
                        .put("revision", record.revision())
                        .put(
                                "objects",
                                record.entries().stream()
                                        .filter(Entry::isInSource)
                                        .count())));
        for (Unit one : wanted) {
            one.dependsOn().stream()
                    .filter(dependency -> !dependency.preference())
                    .limit(MOST_LINES)
                    .forEach(dependency -> requireNonNull(units.get(one.id().toString()))
                            .withArray("dependsOn")
                            .add(dependency.unit().toString()));
        }
        json.putArray("units").addAll(units.values());
        return this;
    }

    private static ObjectNode unit(UnitId id) {
        return Json.object().put("name", id.name()).put("namespace", id.namespace());
    }

    /** A commit that changes nothing for this Project is worth no Event: a repository may hold thousands. */
    Status uneventful() {
        eventful = false;
        return this;
    }

    boolean isEventful() {
        return eventful;
    }

    Status pending(Plan plan) {
        json.putObject("plan")
                .put("digest", plan.digest())
                .set(
                        "changes",
                        Json.array(changes(plan).stream()
                                .limit(MOST_CHANGES)
                                .map(this::shown)
                                .toList()));
        return this;
    }

    static List<String> changes(Plan plan) {
        return Stream.concat(
                        plan.writes().map(write -> write.action().name().toLowerCase(Locale.ROOT) + " " + write.id()),
                        plan.pruned().stream().sorted().map(id -> "delete " + id))
                .toList();
    }

    private String shown(String text) {
        return StringUtils.abbreviate(presentable.apply(text), LONGEST_TEXT);
    }
}
