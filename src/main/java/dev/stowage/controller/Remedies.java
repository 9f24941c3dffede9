package dev.stowage.controller;

import java.util.List;
import java.util.Map;

/** Rewords the engine's advice, which names flags, for someone who has a Project instead. */
final class Remedies {
    private static final List<Map.Entry<String, String>> REWORDINGS = List.of(
            Map.entry(",? or map (it|the repository) with --source.*", "."),
            Map.entry(", and run the command again", ""),
            Map.entry("--(allow|provides) (\\S*[^\\s.,])", "spec.$1: [$2]"),
            Map.entry("--arg (\\S*[^\\s.,])", "spec.args: [$1]"),
            Map.entry("--(target|timeout)\\b", "spec.$1"));

    private Remedies() {}

    static String forProject(String remedy) {
        String reworded = remedy;
        for (var rewording : REWORDINGS) {
            reworded = reworded.replaceAll(rewording.getKey(), rewording.getValue());
        }
        return reworded;
    }
}
