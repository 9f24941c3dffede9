package dev.stowage.read.kluctl.jinja;

import java.util.ArrayList;
import java.util.List;

/** Rendered text that remembers which line of the template gave each of its lines. */
final class Output {
    private final StringBuilder text = new StringBuilder();
    private final List<Integer> lines = new ArrayList<>();
    private int current;

    /** The template's own text moves through its lines; a computed value belongs to one. */
    void write(String more, int line, boolean literal) {
        Python.requireSize((long) text.length() + more.length());
        int source = line;
        for (int i = 0; i < more.length(); i++) {
            char next = more.charAt(i);
            if (next == '\n') {
                lines.add(current == 0 ? source : current);
                current = 0;
                source += literal ? 1 : 0;
            } else if (current == 0 && next != ' ') {
                current = source;
            }
        }
        text.append(more);
    }

    Jinja.Rendered finish() {
        lines.add(current);
        return new Jinja.Rendered(text.toString(), lines);
    }
}
