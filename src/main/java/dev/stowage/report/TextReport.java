package dev.stowage.report;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Redactor;
import dev.stowage.report.Line.Tone;
import dev.stowage.report.Report.Action;
import dev.stowage.report.Report.Status;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A report for a terminal or a log. What matters most comes last, where the eye is. */
public final class TextReport {
    /** The notes of more charts than this would bury the summary. */
    private static final int MOST_NOTES = 3;

    private final Report report;
    private final List<Line> lines = new ArrayList<>();

    private TextReport(Report report) {
        this.report = report;
    }

    public static String of(Report report, boolean colour) {
        return print(new TextReport(report).lines().stream(), colour);
    }

    /** Findings alone. */
    public static String of(List<Finding> findings, Redactor redactor) {
        Privacy privacy = new Privacy(redactor, findings);
        return of(findings.stream().map(privacy::problem).toList(), false);
    }

    public static String of(List<Report.Problem> findings, boolean colour) {
        return print(findings.stream().flatMap(TextReport::linesOf), colour);
    }

    private static String print(Stream<Line> lines, boolean colour) {
        return lines.map(line -> line.print(colour)).collect(Collectors.joining());
    }

    private List<Line> lines() {
        switch (report.command()) {
            case "plan" -> report.units().forEach(this::preview);
            case "check" -> {}
            default -> {
                notes();
                results();
            }
        }
        report.findings().forEach(finding -> paragraph(linesOf(finding)));
        if (!report.notRehearsed().isEmpty()) {
            paragraph(Stream.concat(
                    Stream.of(new Line(Tone.STRONG, 0, "Not rehearsed")),
                    report.notRehearsed().stream().map(gap -> new Line(Tone.PLAIN, 1, gap))));
        }
        lines.add(new Line(report.blocking().isEmpty() ? Tone.STRONG : Tone.ALARM, 0, report.summary()));
        if (report.status() == Status.PENDING && !report.digest().isEmpty()) {
            lines.add(new Line(Tone.FAINT, 0, "To apply exactly this plan, add: --expect " + report.digest()));
        }
        return lines;
    }

    private void preview(Report.Unit unit) {
        if (unit.status() != Status.UNCHANGED || !unit.changes().isEmpty()) {
            String chart = unit.chart().isEmpty() ? "" : " (" + unit.chart() + ")";
            String operation = unit.status() == Status.UNCHANGED ? "unchanged" : Words.operation(unit);
            paragraph(Stream.concat(
                    Stream.of(new Line(Tone.STRONG, 0, unit.id() + ": " + operation + chart)), ChangeLines.of(unit)));
        }
    }

    private void notes() {
        List<Report.Unit> noted =
                report.units().stream().filter(unit -> !unit.notes().isEmpty()).toList();
        if (noted.size() > MOST_NOTES) {
            paragraph(Stream.of(new Line(
                    Tone.FAINT,
                    0,
                    noted.size() + " charts have notes: helm get notes NAME -n NAMESPACE shows one's.")));
            return;
        }
        noted.forEach(unit -> paragraph(Stream.concat(
                Stream.of(new Line(Tone.STRONG, 0, "Notes of " + unit.name())),
                unit.notes().lines().map(line -> line.isBlank() ? Line.BLANK : new Line(Tone.PLAIN, 1, line)))));
    }

    private void results() {
        List<Report.Unit> acted = report.units().stream()
                .filter(unit -> unit.status() != Status.PENDING)
                .filter(unit ->
                        unit.status() != Status.UNCHANGED || !unit.steps().isEmpty())
                .toList();
        int width = acted.stream().mapToInt(unit -> unit.id().length()).max().orElse(0);
        paragraph(acted.stream().flatMap(unit -> result(unit, width)));
    }

    private static Stream<Line> result(Report.Unit unit, int width) {
        boolean failed = unit.status() == Status.FAILED;
        String name = unit.id() + " ".repeat(width - unit.id().length() + 2);
        String counts = failed ? "did not finish" : Words.counts(unit.counts(), true);
        String what = unit.status() == Status.UNCHANGED
                ? "unchanged"
                : Words.operation(unit) + (counts.isEmpty() ? "" : ": " + counts);
        Map<String, List<String>> steps = unit.steps().stream()
                .collect(Collectors.groupingBy(
                        step -> step.result() + (step.cause().isEmpty() ? "" : ", because " + step.cause() + " failed"),
                        LinkedHashMap::new,
                        Collectors.mapping(Report.Step::step, Collectors.toList())));
        return Stream.of(
                        Stream.of(new Line(failed ? Tone.ALARM : Tone.PLAIN, 0, name + what)),
                        failed ? Stream.<Line>empty() : departures(unit),
                        steps.entrySet().stream().map(TextReport::steps))
                .flatMap(lines -> lines);
    }

    /** What is gone, and what stays though it left the source, is worth a line each. */
    private static Stream<Line> departures(Report.Unit unit) {
        List<String> deleted = unit.changes().stream()
                .filter(change -> change.action() == Action.DELETE)
                .map(Report.Change::object)
                .toList();
        return Stream.concat(
                deleted.isEmpty()
                        ? Stream.empty()
                        : Stream.of(new Line(Tone.REMOVED, 1, "deleted: " + Words.some(deleted, 5))),
                unit.changes().stream()
                        .filter(change -> change.action() == Action.KEEP)
                        .collect(Collectors.groupingBy(
                                change -> change.summary().getFirst(),
                                LinkedHashMap::new,
                                Collectors.mapping(Report.Change::object, Collectors.toList())))
                        .entrySet()
                        .stream()
                        .map(kept -> new Line(Tone.PLAIN, 1, Words.some(kept.getValue(), 5) + " " + kept.getKey())));
    }

    private static Line steps(Map.Entry<String, List<String>> steps) {
        return steps.getKey().equals("assumed")
                ? new Line(Tone.FAINT, 1, "assumed, as no pod was awaited: " + Words.some(steps.getValue(), 2))
                : new Line(Tone.REMOVED, 1, steps.getKey() + ": " + Words.some(steps.getValue(), 5));
    }

    private static Stream<Line> linesOf(Report.Problem finding) {
        Tone tone = finding.blocks() ? Tone.ALARM : finding.severity().equals("warning") ? Tone.CAUTION : Tone.STRONG;
        List<String> message = finding.message().lines().toList();
        String head = finding.severity() + (finding.rule().equals("error") ? "" : " " + finding.rule()) + ": "
                + (finding.object().isEmpty() ? "" : finding.object() + ": ")
                + (finding.object().isEmpty() && !finding.unit().isEmpty() ? finding.unit() + ": " : "")
                + (message.isEmpty() ? "" : message.getFirst());
        String place = Stream.of(
                        finding.file().isEmpty() ? "" : "at " + finding.place(),
                        finding.object().isEmpty() || finding.unit().isEmpty() ? "" : "in unit " + finding.unit())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", "));
        return Stream.of(
                        Stream.of(new Line(tone, 0, head)),
                        message.stream().skip(1).map(line -> new Line(Tone.PLAIN, 1, line)),
                        place.lines().map(line -> new Line(Tone.FAINT, 1, line)),
                        finding.evidence().stream().flatMap(String::lines).map(line -> new Line(Tone.PLAIN, 2, line)),
                        finding.remedy().lines().map(line -> new Line(Tone.ADDED, 1, line)))
                .flatMap(lines -> lines);
    }

    private void paragraph(Stream<Line> more) {
        if (lines.addAll(more.toList())) {
            lines.add(Line.BLANK);
        }
    }
}
