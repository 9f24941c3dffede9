package dev.stowage.manifest;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.reader.ReaderException;

/** Puts SnakeYAML's failures into words, at their line. */
final class YamlErrors {
    private YamlErrors() {}

    /** The offending line is never quoted, since it may hold a secret. */
    static StowageException explain(YAMLException e, String text, Origin start) {
        Matcher conflict = Pattern.compile("(?m)^<{7} ").matcher(text);
        if (conflict.find()) {
            return new StowageException(
                    at(conflict.start(), text, start), "the file has an unresolved merge conflict", "Resolve it.");
        }
        if (e instanceof MarkedYAMLException marked && marked.getProblemMark() != null) {
            boolean tab = marked.getProblem().contains("TAB");
            // A missing colon or an unclosed quote is noticed late; the fault is where the construct began.
            boolean late = marked.getProblem().matches("could not find expected ':'|found unexpected (end|document).*");
            var mark = late && marked.getContextMark() != null ? marked.getContextMark() : marked.getProblemMark();
            return new StowageException(
                    start.atLine(start.line() + mark.getLine()),
                    "invalid YAML: "
                            + (tab
                                    ? "a tab where only spaces may stand"
                                    : marked.getProblem().replaceFirst("(undefined tag handle).*", "$1")),
                    tab
                            ? "Indent with spaces."
                            : "Check the indentation, colons and quotes here and on the line above.");
        }
        if (e instanceof ReaderException unreadable) {
            return new StowageException(
                    at(unreadable.getPosition(), text, start),
                    "the control character U+%04X is not allowed in YAML".formatted(unreadable.getCodePoint()),
                    "Remove it. If the file is UTF-16 without a byte order mark, save it as UTF-8.");
        }
        return new StowageException(start, "invalid YAML: " + e.getMessage(), "");
    }

    private static Origin at(int position, String text, Origin start) {
        return start.atLine(start.line()
                + (int) text.chars().limit(position).filter(c -> c == '\n').count());
    }
}
