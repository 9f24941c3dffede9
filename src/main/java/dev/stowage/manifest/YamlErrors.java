package dev.stowage.manifest;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.reader.ReaderException;

/** Puts SnakeYAML's failures into words, at their line. */
final class YamlErrors {
    /** What befalls a file on its way, and explains whatever error the parser then meets. */
    private record Mishap(Pattern sign, String problem, String remedy) {}

    private static final List<Mishap> MISHAPS = List.of(
            new Mishap(Pattern.compile("(?m)^<{7} "), "the file has an unresolved merge conflict", "Resolve it."),
            new Mishap(Pattern.compile("(?m)^```"), "the file has the ``` of a Markdown block", "Remove those lines."),
            new Mishap(
                    Pattern.compile("(?m)^[ -]*[\\w./-]+:[\u00A0\u2007\u202F\u3000]"),
                    "the blank after a colon is not an ordinary space",
                    "Type it again."));

    private YamlErrors() {}

    /** The offending line is never quoted, since it may hold a secret. */
    static StowageException explain(YAMLException e, String text, Origin start) {
        for (Mishap mishap : MISHAPS) {
            Matcher sign = mishap.sign().matcher(text);
            if (sign.find()) {
                return new StowageException(at(sign.start(), text, start), mishap.problem(), mishap.remedy());
            }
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
