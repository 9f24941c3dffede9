package dev.stowage.report;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.Patch;
import dev.stowage.manifest.Redactor;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The changed lines of two redacted texts. */
final class LineDiff {
    private static final int CONTEXT = 2;
    /** Comparing takes time in proportion to the square of the lines that differ. */
    private static final int MOST_LINES = 5_000;

    private LineDiff() {}

    /** Each line starts with "+", "-" or a space; "…" stands between two places. */
    static List<String> between(String before, String after) {
        List<String> old = before.lines().toList();
        List<String> now = after.lines().toList();
        if (old.isEmpty() || now.isEmpty()) {
            return (old.isEmpty() ? now : old)
                    .stream().map(line -> (old.isEmpty() ? "+" : "-") + line).toList();
        }
        if (old.equals(now)) {
            return List.of(before.equals(after) ? "… only hidden values differ" : "… only line ends differ");
        }
        if (countMissing(old, now) + countMissing(now, old) > MOST_LINES) {
            return List.of("… %d lines become %d, too unlike to compare".formatted(old.size(), now.size()));
        }
        Patch<String> patch = new Patch<>();
        DiffUtils.diff(old, now, new MyersDiffWithLinearSpace<>())
                .getDeltas()
                .forEach(delta -> patch.addDelta(withoutOldSecrets(delta)));
        return UnifiedDiffUtils.generateUnifiedDiff("", "", old, patch, CONTEXT).stream()
                .skip(3)
                .map(line -> line.startsWith("@@") ? "…" : line)
                .toList();
    }

    private static long countMissing(List<String> lines, List<String> from) {
        Set<String> known = new HashSet<>(from);
        return lines.stream().filter(line -> !known.contains(line)).count();
    }

    /** Lines that give way to a secret value probably held an older one, which this run never saw. */
    private static AbstractDelta<String> withoutOldSecrets(AbstractDelta<String> delta) {
        if (delta.getTarget().getLines().stream().anyMatch(line -> line.contains(Redactor.HIDDEN))) {
            delta.getSource().setLines(Collections.nCopies(delta.getSource().size(), Redactor.HIDDEN));
        }
        return delta;
    }
}
