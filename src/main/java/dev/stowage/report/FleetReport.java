package dev.stowage.report;

import dev.stowage.manifest.Json;
import dev.stowage.report.Report.Status;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * The reports of one command on several clusters. The JSON format is this; docs/fleets.md describes it.
 *
 * @param digest stands for the plans of all clusters, in their order
 */
public record FleetReport(
        int formatVersion, String command, Status status, String summary, String digest, List<Member> clusters) {
    /** A cluster that was {@code skipped} has the report of its plan. */
    public record Member(String context, boolean skipped, Report report) {
        String state() {
            return skipped ? "skipped" : report.status().toString();
        }
    }

    private static final List<Status> GRAVEST_FIRST =
            List.of(Status.FAILED, Status.REFUSED, Status.PENDING, Status.APPLIED, Status.UNCHANGED);

    public static FleetReport of(String command, String digest, List<Member> clusters) {
        Status status = GRAVEST_FIRST.stream()
                .filter(one ->
                        clusters.stream().anyMatch(member -> member.report().status() == one))
                .findFirst()
                .orElseThrow();
        String states = clusters.stream()
                .collect(Collectors.groupingBy(Member::state, LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(state -> state.getValue() + " " + state.getKey())
                .collect(Collectors.joining(", "));
        return new FleetReport(
                Report.FORMAT_VERSION,
                command,
                status,
                Words.count(clusters.size(), "cluster") + ": " + states + ".",
                digest,
                clusters);
    }

    public String write(Format format, boolean colour) {
        return switch (format) {
            case TEXT -> text(colour);
            case JSON -> Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(this) + "\n";
            case MARKDOWN, SARIF, HTML -> format.write(merged(), false);
        };
    }

    private String text(boolean colour) {
        StringBuilder text = new StringBuilder();
        for (Member member : clusters) {
            if (!member.skipped()) {
                Report own = member.report();
                text.append(new Line(Line.Tone.STRONG, 0, "== " + member.context()).print(colour))
                        .append(TextReport.of(
                                report(own.status(), own.summary(), "", own.units(), own.findings(), own.order()),
                                colour))
                        .append('\n');
            }
        }
        String table = Table.of(
                List.of("CONTEXT", "STATUS"),
                clusters.stream()
                        .map(member -> List.of(Words.visible(member.context()), member.state()))
                        .toList());
        return text + table + TextReport.of(report(status, summary, digest, List.of(), List.of(), List.of()), colour);
    }

    /** As if it were one cluster, in which each unit's name starts with its context. */
    public Report merged() {
        List<Report.Unit> units = new ArrayList<>();
        List<Report.Problem> findings = new ArrayList<>();
        List<Report.Edge> order = new ArrayList<>();
        for (Member member : clusters) {
            UnaryOperator<String> in = name -> name.isEmpty() ? member.context() : member.context() + ": " + name;
            member.report()
                    .units()
                    .forEach(unit -> units.add(new Report.Unit(
                            in.apply(unit.id()),
                            in.apply(unit.name()),
                            unit.namespace(),
                            unit.operation(),
                            unit.revision(),
                            unit.chart(),
                            unit.status(),
                            unit.counts(),
                            unit.unchanged(),
                            unit.changes(),
                            unit.hooks(),
                            unit.steps(),
                            unit.notes())));
            member.report()
                    .findings()
                    .forEach(one -> findings.add(new Report.Problem(
                            one.rule(),
                            one.severity(),
                            in.apply(one.unit()),
                            one.object(),
                            one.file(),
                            one.line(),
                            one.message(),
                            one.evidence(),
                            one.remedy())));
            member.report()
                    .order()
                    .forEach(edge ->
                            order.add(new Report.Edge(in.apply(edge.first()), in.apply(edge.then()), edge.reasons())));
        }
        return report(status, summary, digest, units, findings, order);
    }

    private Report report(
            Status state,
            String words,
            String expected,
            List<Report.Unit> units,
            List<Report.Problem> findings,
            List<Report.Edge> order) {
        String project = clusters.stream()
                .map(member -> member.report().project())
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse("");
        Map<Report.Action, Integer> counts = Reports.counts(units.stream().flatMap(unit -> unit.changes().stream()));
        return new Report(
                formatVersion, command, project, state, words, expected, counts, units, findings, List.of(), order);
    }
}
