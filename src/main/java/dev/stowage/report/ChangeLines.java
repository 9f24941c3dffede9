package dev.stowage.report;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Redactor;
import dev.stowage.report.Line.Tone;
import dev.stowage.report.Report.Action;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Lists one unit's changes, for text and Markdown. What it cuts short is whole in JSON and HTML. */
final class ChangeLines {
    private static final int WIDEST_VALUE = 160;
    private static final int LEAD_IN = 30;
    private static final int MOST_DIFF_LINES = 200;
    private static final int MOST_SUMMARY_LINES = 20;

    private ChangeLines() {}

    static Stream<Line> of(Report.Unit unit) {
        return Stream.concat(
                unit.changes().stream().flatMap(ChangeLines::of),
                unit.hooks().stream()
                        .map(hook -> new Line(Tone.PLAIN, 1, "> " + hook.object() + " (" + hook.event() + " hook)")));
    }

    static Stream<Line> of(Report.Change change) {
        Action action = change.action();
        Tone tone = switch (action) {
            case CREATE -> Tone.ADDED;
            case UPDATE -> Tone.CHANGED;
            case RECREATE -> Tone.ALARM;
            case DELETE -> Tone.REMOVED;
            case ADOPT, KEEP -> Tone.PLAIN;
        };
        String head = action.sign + " " + change.object();
        return switch (action) {
            case CREATE, DELETE, KEEP ->
                Stream.of(new Line(
                        tone,
                        1,
                        head + (change.summary().isEmpty() ? "" : " (" + String.join("; ", change.summary()) + ")")));
            case ADOPT -> Stream.of(new Line(tone, 1, head + " (adopted: only its marks of ownership change)"));
            case UPDATE, RECREATE ->
                Stream.concat(
                        Stream.of(new Line(
                                tone, 1, head + (action == Action.UPDATE ? "" : " (deleted and created again)"))),
                        details(change));
        };
    }

    private static Stream<Line> details(Report.Change change) {
        List<Line> summary = change.summary().stream()
                .map(line -> new Line(line.startsWith("narrows") ? Tone.REMOVED : Tone.PLAIN, 3, line))
                .toList();
        return Stream.of(
                        first(summary, MOST_SUMMARY_LINES, 3),
                        change.migration().stream().map(step -> new Line(Tone.CHANGED, 3, "then     " + step)),
                        change.fields().stream().flatMap(ChangeLines::of))
                .flatMap(lines -> lines);
    }

    private static Stream<Line> of(Report.Field field) {
        String remark = field.random() ? "  (differs at every render)" : "";
        if (!field.lines().isEmpty()) {
            List<Line> lines = field.lines().stream()
                    .map(line -> new Line(toneOf(line), 4, cut(line, 0)))
                    .toList();
            return Stream.concat(
                    Stream.of(new Line(Tone.PLAIN, 3, field.path() + ":" + remark)), first(lines, MOST_DIFF_LINES, 4));
        }
        String before = show(field.before());
        String after = show(field.after());
        int start = Math.max(before.length(), after.length()) > WIDEST_VALUE
                ? Math.max(0, Arrays.mismatch(before.toCharArray(), after.toCharArray()) - LEAD_IN)
                : 0;
        return Stream.of(
                switch (field.change()) {
                    case "added" -> new Line(Tone.ADDED, 3, "+ " + field.path() + ": " + cut(after, 0));
                    case "removed" -> new Line(Tone.REMOVED, 3, "- " + field.path() + ": " + cut(before, 0));
                    default ->
                        new Line(
                                Tone.PLAIN,
                                3,
                                "~ " + field.path() + ": " + cut(before, start) + " -> " + cut(after, start) + remark);
                });
    }

    private static Tone toneOf(String line) {
        return line.startsWith("+") ? Tone.ADDED : line.startsWith("-") ? Tone.REMOVED : Tone.FAINT;
    }

    private static String show(@Nullable JsonNode value) {
        return value == null ? "" : Json.text(value).equals(Redactor.HIDDEN) ? Redactor.HIDDEN : value.toString();
    }

    private static String cut(String text, int start) {
        int end = Math.min(text.length(), start + WIDEST_VALUE);
        return (start > 0 ? "…" : "") + text.substring(start, end) + (end < text.length() ? "…" : "");
    }

    private static Stream<Line> first(List<Line> lines, int most, int depth) {
        return lines.size() <= most
                ? lines.stream()
                : Stream.concat(
                        lines.stream().limit(most),
                        Stream.of(new Line(
                                Tone.FAINT, depth, "… " + (lines.size() - most) + " more; -o html shows them all")));
    }
}
