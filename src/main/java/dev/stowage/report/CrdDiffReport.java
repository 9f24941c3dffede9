package dev.stowage.report;

import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Json;
import dev.stowage.schema.Change;
import dev.stowage.schema.Change.Effect;
import dev.stowage.schema.CrdDiff;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What {@code crd diff} prints: each CRD of either side, by name. */
public record CrdDiffReport(SortedMap<String, CrdDiff> crds) {
    private static final int NARROWING_SHOWN = 25;
    private static final int OTHERS_SHOWN = 8;

    public static CrdDiffReport of(List<Crd> old, List<Crd> now) {
        Map<String, Crd> before = new HashMap<>();
        SortedMap<String, CrdDiff> crds = new TreeMap<>();
        for (Crd crd : old) {
            before.put(crd.name(), crd);
            crds.put(crd.name(), whole(Effect.NARROWING, "CRD removed"));
        }
        for (Crd crd : now) {
            Crd earlier = before.get(crd.name());
            crds.put(crd.name(), earlier == null ? whole(Effect.WIDENING, "CRD added") : CrdDiff.between(earlier, crd));
        }
        return new CrdDiffReport(crds);
    }

    private static CrdDiff whole(Effect effect, String what) {
        return new CrdDiff(List.of(new Change(effect, "", "", what, false)));
    }

    public boolean differs() {
        return crds.values().stream().anyMatch(diff -> !diff.changes().isEmpty());
    }

    public String text(boolean all) {
        StringBuilder text = new StringBuilder();
        crds.forEach((name, diff) -> {
            if (!diff.changes().isEmpty()) {
                text.append(name + "\n");
                for (Effect effect : Effect.values()) {
                    List<String> lines = diff.only(effect).lines();
                    int shown = all ? lines.size() : effect == Effect.NARROWING ? NARROWING_SHOWN : OTHERS_SHOWN;
                    lines.stream().limit(shown).forEach(line -> text.append("  " + line + "\n"));
                    if (lines.size() > shown) {
                        text.append("  and %d more %s changes (--all lists them)\n"
                                .formatted(lines.size() - shown, word(effect)));
                    }
                }
                text.append("\n");
            }
        });
        return text
                + "CRDs: %d narrowed, %d widened, %d cosmetic, %d unchanged\n"
                        .formatted(count("narrowing"), count("widening"), count("cosmetic"), count("none"));
    }

    public JsonNode json() {
        ObjectNode report = Json.object();
        ArrayNode list = report.putArray("crds");
        crds.forEach((name, diff) -> {
            ArrayNode changes = list.addObject()
                    .put("name", name)
                    .put("effect", effect(diff))
                    .putArray("changes");
            diff.changes()
                    .forEach(change -> changes.addObject()
                            .put("effect", word(change.effect()))
                            .put("version", change.version())
                            .put("path", change.path())
                            .put("change", change.what()));
        });
        return report;
    }

    private long count(String effect) {
        return crds.values().stream()
                .filter(diff -> effect(diff).equals(effect))
                .count();
    }

    private static String effect(CrdDiff diff) {
        return diff.changes().isEmpty()
                ? "none"
                : word(diff.changes().getFirst().effect());
    }

    private static String word(Effect effect) {
        return effect.name().toLowerCase(Locale.ROOT);
    }
}
