package dev.stowage.read.kluctl.jinja;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words of one expression or tag, and a position among them. */
final class Tokens {
    static final String STRING = "\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'";
    private static final Pattern TOKEN = Pattern.compile(
            STRING
                    + "|(?<=\\.)\\d++|0[xX][\\da-fA-F_]++|0[oObB][\\d_]++|\\d[\\d_]*+(?:\\.\\d[\\d_]*+)?(?:[eE][-+]?\\d++)?|[\\p{L}_][\\p{L}\\d_]*+|//|\\*\\*|[=!<>]=|\\S",
            Pattern.DOTALL);
    private static final Pattern ESCAPE =
            Pattern.compile("\\\\(x\\p{XDigit}{2}|u\\p{XDigit}{4}|U000\\p{XDigit}{5}|[0-7]{1,3}|.)", Pattern.DOTALL);

    private final List<String> words;
    private int at;

    Tokens(String source) {
        words = TOKEN.matcher(source).results().map(MatchResult::group).toList();
    }

    /** Empty at the end. */
    String peek(int ahead) {
        return at + ahead < words.size() ? words.get(at + ahead) : "";
    }

    boolean isAt(String... candidates) {
        return List.of(candidates).contains(peek(0));
    }

    boolean isAtName() {
        return !isAt("") && (Character.isLetter(peek(0).charAt(0)) || peek(0).startsWith("_"));
    }

    boolean isAtString() {
        return peek(0).length() > 1 && (peek(0).startsWith("'") || peek(0).startsWith("\""));
    }

    boolean isAtNumber() {
        return !isAt("") && peek(0).charAt(0) >= '0' && peek(0).charAt(0) <= '9';
    }

    String next() {
        String word = peek(0);
        at++;
        return word;
    }

    boolean accept(String word) {
        boolean found = isAt(word);
        at += found ? 1 : 0;
        return found;
    }

    void expect(String word) {
        if (!accept(word)) {
            throw unexpected(word.isEmpty() ? "the end of the expression" : "'" + word + "'");
        }
    }

    String name() {
        if (!isAtName()) {
            throw unexpected("a name");
        }
        return next();
    }

    /** Names with commas between them, perhaps in parentheses. */
    List<String> names() {
        boolean enclosed = accept("(");
        List<String> names = new ArrayList<>();
        do {
            names.add(name());
        } while (accept(","));
        if (enclosed) {
            expect(")");
        }
        return names;
    }

    String string() {
        String quoted = next();
        return ESCAPE.matcher(quoted.substring(1, quoted.length() - 1))
                .replaceAll(escape -> Matcher.quoteReplacement(unescape(escape.group(1))));
    }

    Object number() {
        String digits = next().replace("_", "").toLowerCase(Locale.ROOT);
        int radix = digits.startsWith("0x") ? 16 : digits.startsWith("0o") ? 8 : digits.startsWith("0b") ? 2 : 10;
        try {
            if (radix == 10 && (digits.contains(".") || digits.contains("e"))) {
                return Double.parseDouble(digits);
            }
            return Long.parseLong(radix == 10 ? digits : digits.substring(2), radix);
        } catch (NumberFormatException _) {
            throw new Fault(digits + " is not a number of at most 64 bits");
        }
    }

    Fault unexpected(String wanted) {
        return new Fault(
                "expected " + wanted + ", found "
                        + (isAt("") ? "nothing" : isAtString() ? "a string" : "'" + peek(0) + "'"),
                isAt(".", "$")
                        ? "If this is a Go template, put it between {% raw %} and {% endraw %}, or list the file in .templateignore."
                        : "");
    }

    private static String unescape(String code) {
        char first = code.charAt(0);
        if (first >= '0' && first <= '7') {
            return Character.toString(Integer.parseInt(code, 8));
        }
        if (code.length() > 1) {
            return Character.toString(Integer.parseInt(code.substring(1), 16));
        }
        int known = "ntrbfva\\'\"".indexOf(first);
        return first == '\n' ? "" : known < 0 ? "\\" + code : "\n\t\r\b\f\013\007\\'\"".substring(known, known + 1);
    }
}
