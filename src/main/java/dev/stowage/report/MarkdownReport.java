package dev.stowage.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.report.Report.Action;
import dev.stowage.report.Report.Status;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A report that fits one pull-request comment. Users' text stands only in code spans and fences, where it is inert. */
final class MarkdownReport {
    /** GitHub refuses a comment of over 65,536 characters. */
    private static final int BUDGET = 60_000;

    private static final int MOST_ROWS = 100;
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    private final StringBuilder page = new StringBuilder();
    private int used;
    private boolean cut;

    private MarkdownReport() {}

    static String of(Report report) {
        return new MarkdownReport().write(report);
    }

    private String write(Report report) {
        add("### Stowage " + report.command() + (report.project().isEmpty() ? "" : " of " + code(report.project())));
        add("**" + report.summary() + "**");
        List<Report.Unit> changed = report.units().stream()
                .filter(unit -> !report.command().equals("check"))
                .filter(unit ->
                        unit.status() != Status.UNCHANGED || !unit.changes().isEmpty())
                .toList();
        if (!changed.isEmpty()) {
            add(table(changed));
        }
        if (!report.findings().isEmpty()) {
            add("#### Findings");
            List<String> findings = report.findings().stream()
                    .map(finding -> TextReport.of(List.of(finding), false))
                    .flatMap(text -> (text + "\n").lines())
                    .toList();
            add(fence(
                    "text",
                    findings.subList(0, findings.size() - 1),
                    (BUDGET - used) * (changed.isEmpty() ? 9 : 5) / 10));
        }
        if (!report.notRehearsed().isEmpty()) {
            add(details("Not rehearsed", fence("text", report.notRehearsed(), BUDGET / 20)));
        }
        // Each unit gets an equal share of what is left, so that one large diff cannot crowd out the others.
        for (int i = 0; i < changed.size(); i++) {
            Report.Unit unit = changed.get(i);
            List<String> lines =
                    ChangeLines.of(unit).map(MarkdownReport::signed).toList();
            int share = Math.max(500, (BUDGET - used) / (changed.size() - i) - 200);
            if (!lines.isEmpty()) {
                add(details("<code>" + escaped(unit.id()) + "</code>", fence("diff", lines, share)));
            }
        }
        if (cut) {
            page.append("This is cut short to fit a comment. `-o html` shows everything.\n\n");
        }
        if (report.status() == Status.PENDING && !report.digest().isEmpty()) {
            page.append("To apply exactly this plan, add `--expect " + report.digest() + "`.\n");
        }
        return page.toString();
    }

    private String table(List<Report.Unit> units) {
        cut |= units.size() > MOST_ROWS;
        Stream<String> rows = units.stream()
                .limit(MOST_ROWS)
                .map(unit -> "| " + code(unit.id()).replace("|", "\\|") + " | "
                        + (unit.status() == Status.FAILED ? "**failed:** " : "")
                        + (unit.status() == Status.UNCHANGED ? "unchanged" : Words.operation(unit))
                        + Stream.of(Action.values())
                                .map(action -> unit.counts().getOrDefault(action, 0))
                                .map(count -> " | " + (count == 0 ? "" : count))
                                .collect(Collectors.joining())
                        + " |");
        return Stream.concat(
                        Stream.of(
                                "| Unit | Operation | Create | Update | Recreate | Adopt | Delete | Keep |",
                                "|---|---|--:|--:|--:|--:|--:|--:|"),
                        rows)
                .collect(Collectors.joining("\n"));
    }

    /** A diff is coloured by its first column. */
    private static String signed(Line line) {
        String indent = "  ".repeat(line.depth() - 1);
        String text = line.text();
        return text.startsWith("+") || text.startsWith("-")
                ? text.charAt(0) + indent + text.substring(1)
                : indent + text;
    }

    private String fence(String language, List<String> lines, int room) {
        StringBuilder body = new StringBuilder();
        int left = room;
        for (int i = 0; i < lines.size(); i++) {
            String line = Words.visible(lines.get(i)) + "\n";
            left -= size(line);
            if (left < 0) {
                cut = true;
                body.append("… " + Words.count(lines.size() - i, "more line") + "\n");
                break;
            }
            body.append(line);
        }
        String fence = "``" + longerThanAnyIn(body);
        return fence + language + "\n" + body + fence;
    }

    private static String details(String title, String body) {
        return "<details><summary>" + title + "</summary>\n\n" + body + "\n\n</details>";
    }

    private static String code(String text) {
        String marks = longerThanAnyIn(text);
        String padding = marks.length() > 1 ? " " : "";
        return marks + padding + Words.visible(text) + padding + marks;
    }

    private static String escaped(String text) {
        return Words.visible(text).replace("&", "&amp;").replace("<", "&lt;");
    }

    private static String longerThanAnyIn(CharSequence text) {
        return "`"
                .repeat(1
                        + BACKTICKS
                                .matcher(text)
                                .results()
                                .mapToInt(run -> run.end() - run.start())
                                .max()
                                .orElse(0));
    }

    private void add(String block) {
        if (used + size(block) > BUDGET) {
            cut = true;
        } else {
            page.append(block).append("\n\n");
            used += size(block) + 2;
        }
    }

    private static int size(String text) {
        return text.getBytes(UTF_8).length;
    }
}
