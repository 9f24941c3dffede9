package dev.stowage.manifest;

import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Feeds SnakeYAML from a string. Its own reader copies the current word again for each kilobyte of it, which takes
 * seconds on one long base64 value.
 */
final class YamlCursor extends StreamReader {
    private static final int[] NO_SNIPPET = {};

    private final String text;
    private int at;
    private int line;
    private int lineStart;

    YamlCursor(String text) {
        super("");
        this.text = text;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if ((c < ' ' || c > '~') && !Character.isSurrogate(c) && !isPrintable(c)) {
                throw new ReaderException("", i, c, "");
            }
        }
    }

    /** Whether only blanks stand before this place on its line. */
    boolean isInIndentation() {
        int before = at - 1;
        while (before >= lineStart && (text.charAt(before) == ' ' || text.charAt(before) == '\t')) {
            before--;
        }
        return before < lineStart;
    }

    @Override
    public Mark getMark() {
        return new Mark("", at, line, getColumn(), NO_SNIPPET, 0);
    }

    @Override
    public void forward() {
        forward(1);
    }

    @Override
    public void forward(int length) {
        for (int i = 0; i < length && at < text.length(); i++) {
            char c = text.charAt(at++);
            if (c == '\n' || c == '\u0085' || c == '\u2028' || c == '\u2029' || (c == '\r' && peek() != '\n')) {
                line++;
                lineStart = at;
            }
        }
    }

    @Override
    public int peek() {
        return peek(0);
    }

    /** No character beyond the basic plane means anything to YAML, so each half of a pair passes for a letter. */
    @Override
    public int peek(int ahead) {
        if (at + ahead >= text.length()) {
            return 0;
        }
        char c = text.charAt(at + ahead);
        return Character.isSurrogate(c) ? '\uFFFD' : c;
    }

    @Override
    public String prefix(int length) {
        return text.substring(at, Math.min(text.length(), at + length));
    }

    @Override
    public String prefixForward(int length) {
        String prefix = prefix(length);
        at += prefix.length();
        return prefix;
    }

    @Override
    public int getColumn() {
        return at - lineStart;
    }

    @Override
    public int getIndex() {
        return at;
    }

    @Override
    public int getLine() {
        return line;
    }
}
