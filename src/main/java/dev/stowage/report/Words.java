package dev.stowage.report;

import dev.stowage.report.Report.Action;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Phrases that the formats share. */
final class Words {
    /** What could move a terminal's cursor, or make text read in another order. */
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\u2028-\\u202e\\u2066-\\u2069&&[^\\t]]");

    private Words() {}

    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** Such as "2 to create, 1 to delete", or "2 created, 1 deleted". */
    static String counts(Map<Action, Integer> counts, boolean done) {
        return counts.entrySet().stream()
                .filter(entry -> entry.getValue() > 0)
                .map(entry -> entry.getValue() + (done ? " " + entry.getKey().done : " to " + entry.getKey()))
                .collect(Collectors.joining(", "));
    }

    static String operation(Report.Unit unit) {
        return switch (unit.operation()) {
            case "none" -> "repair";
            case "delete", "forget" -> unit.operation();
            default -> unit.operation() + (unit.revision() > 1 ? ", revision " + unit.revision() : "");
        };
    }

    /** Such as "a, b and 3 more". */
    static String some(List<String> all, int shown) {
        return String.join(", ", all.subList(0, Math.min(shown, all.size())))
                + (all.size() > shown ? " and " + (all.size() - shown) + " more" : "");
    }

    /** One line, with its control characters spelt out. */
    static String visible(String line) {
        return INVISIBLE
                .matcher(line)
                .replaceAll(match -> Matcher.quoteReplacement(
                        "\\u%04x".formatted((int) match.group().charAt(0))));
    }
}
