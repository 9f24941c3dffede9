package dev.stowage.read.flux;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Limits;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;

/** Flux's dialect of shell parameter expansion: only {@code ${…}} counts, and {@code $$} gives a dollar. */
final class Substitution {
    private static final Pattern HEAD =
            Pattern.compile("\\$\\{(#?)([\\p{L}\\p{Nd}_]+)(:[-=?+]|=|:|,,?|\\^\\^?|/[/#%]?|##?|%%?|)");
    private static final int DEEPEST = 32;

    private final Map<String, String> variables;
    private final Origin origin;
    private final Set<String> unset = new TreeSet<>();
    private String text = "";
    private int at;

    Substitution(Map<String, String> variables, Origin origin) {
        this.variables = variables;
        this.origin = origin;
    }

    /** The variables that were used without a value or a default. Each gave an empty text. */
    Set<String> unset() {
        return unset;
    }

    String apply(String input) {
        text = input;
        at = 0;
        return until("", true, 0);
    }

    private String until(String ends, boolean escapes, int depth) {
        StringBuilder result = new StringBuilder();
        while (at < text.length() && ends.indexOf(text.charAt(at)) < 0) {
            if (escapes
                    && (text.startsWith("$$", at)
                            || (depth > 0 && (text.startsWith("\\/", at) || text.startsWith("\\\\", at))))) {
                result.append(text.charAt(at + 1));
                at += 2;
            } else if (text.startsWith("${", at)) {
                result.append(expansion(depth + 1));
            } else {
                result.append(text.charAt(at++));
            }
            if (result.length() > Limits.DOCUMENT_CHARS) {
                throw new StowageException(
                        origin,
                        "the object grows past " + (Limits.DOCUMENT_CHARS >> 20)
                                + " MiB as its variables are substituted",
                        "");
            }
        }
        return result.toString();
    }

    private String expansion(int depth) {
        int start = at;
        Matcher head = HEAD.matcher(text).region(at, text.length());
        if (!head.lookingAt() || depth > DEEPEST) {
            throw malformed(start);
        }
        at = head.end();
        String operator = head.group(3);
        boolean replaces = operator.startsWith("/");
        String separator = replaces ? "/" : operator.equals(":") ? ":" : "";
        String first = operator.matches("[,^]*") ? "" : until(separator + "}", replaces, depth);
        String second = !separator.isEmpty() && skip(separator) ? until("}", replaces, depth) : null;
        if (!skip("}") || (replaces && second == null)) {
            throw malformed(start);
        }
        String value = variables.getOrDefault(head.group(2), "");
        if (operator.matches(":[-=?+]|=")) {
            return value.isEmpty() ? first : value;
        }
        if (!variables.containsKey(head.group(2))) {
            unset.add(head.group(2));
        }
        return head.group(1).isEmpty()
                ? evaluate(operator, value, first, Objects.requireNonNullElse(second, ""))
                : String.valueOf(value.getBytes(UTF_8).length);
    }

    private static String evaluate(String operator, String value, String first, String second) {
        int initial = Math.min(1, value.length());
        int found = value.indexOf(first);
        return switch (operator) {
            case "," -> value.substring(0, initial).toLowerCase(Locale.ROOT) + value.substring(initial);
            case "^" -> value.substring(0, initial).toUpperCase(Locale.ROOT) + value.substring(initial);
            case ",," -> value.toLowerCase(Locale.ROOT);
            case "^^" -> value.toUpperCase(Locale.ROOT);
            case ":" -> slice(value, first, second);
            case "//" -> value.replace(first, second);
            case "/" ->
                found < 0 ? value : value.substring(0, found) + second + value.substring(found + first.length());
            // Flux leaves the value alone where an anchored replacement is empty.
            case "/#" -> found == 0 && !second.isEmpty() ? second + value.substring(first.length()) : value;
            case "/%" ->
                value.endsWith(first) && !second.isEmpty()
                        ? value.substring(0, value.length() - first.length()) + second
                        : value;
            case "#", "##", "%", "%%" -> trim(value, first, operator.startsWith("#"), operator.length() == 2);
            default -> value;
        };
    }

    private static String slice(String value, String offset, String length) {
        if (!offset.matches("[-+]?\\d{1,9}") || !length.matches("\\d{0,9}")) {
            return value;
        }
        int asked = Integer.parseInt(offset);
        int from = Math.clamp(asked < 0 ? value.length() + asked : asked, 0, value.length());
        return value.substring(
                from, length.isEmpty() ? value.length() : Math.min(value.length(), from + Integer.parseInt(length)));
    }

    private static String trim(String value, String pattern, boolean prefix, boolean longest) {
        for (int i = 1; i <= value.length(); i++) {
            int cut = longest ? value.length() + 1 - i : i;
            if (FilenameUtils.wildcardMatch(
                    prefix ? value.substring(0, cut) : value.substring(value.length() - cut), pattern)) {
                return prefix ? value.substring(cut) : value.substring(0, value.length() - cut);
            }
        }
        return value;
    }

    private boolean skip(String expected) {
        boolean there = text.startsWith(expected, at);
        at += there ? expected.length() : 0;
        return there;
    }

    /** Quotes only the name, since the rest may be a part of a Secret. */
    private StowageException malformed(int start) {
        String name =
                text.substring(start + 2, Math.min(text.length(), start + 22)).replaceFirst("(?s)\\W.*", "");
        return new StowageException(
                origin,
                "Flux cannot substitute the expression that starts with ${" + name,
                "Write $${ to keep the text, or annotate the object with kustomize.toolkit.fluxcd.io/substitute: disabled.");
    }
}
