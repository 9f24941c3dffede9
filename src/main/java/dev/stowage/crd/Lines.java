package dev.stowage.crd;

import java.util.ArrayList;
import java.util.List;

/** Keeps a report short, however many objects or changes are behind it. */
final class Lines {
    static final int SHOWN = 10;

    private Lines() {}

    static List<String> first(List<String> lines) {
        return first(lines, lines.size());
    }

    static List<String> first(List<String> lines, long total) {
        List<String> shown = new ArrayList<>(lines.subList(0, Math.min(SHOWN, lines.size())));
        if (total > shown.size()) {
            shown.add("and " + (total - shown.size()) + " more");
        }
        return shown;
    }

    static String objects(long count) {
        return count + (count == 1 ? " object" : " objects");
    }
}
