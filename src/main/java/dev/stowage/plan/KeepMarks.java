package dev.stowage.plan;

import dev.stowage.manifest.Json;
import dev.stowage.state.Stamp;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The marks with which people protect a live object from their deployer. They count even if the source lacks them. */
final class KeepMarks {
    private KeepMarks() {}

    static boolean areOn(JsonNode metadata, boolean deletesUnit) {
        Map<String, String> marks = Json.textMap(metadata, "labels");
        marks.putAll(Json.textMap(metadata, "annotations"));
        return marks.getOrDefault(Stamp.KEEP_ANNOTATION, "").strip().equalsIgnoreCase("keep")
                || marks.getOrDefault("kustomize.toolkit.fluxcd.io/prune", "").equalsIgnoreCase("disabled")
                || marks.getOrDefault("kluctl.io/skip-delete", "").equalsIgnoreCase("true")
                || marks.getOrDefault("argocd.argoproj.io/sync-options", "")
                        .matches(".*\\b" + (deletesUnit ? "Delete" : "Prune") + "=(false|confirm).*");
    }
}
