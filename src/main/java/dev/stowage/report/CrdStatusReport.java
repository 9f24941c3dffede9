package dev.stowage.report;

import dev.stowage.crd.CrdStatus;
import dev.stowage.manifest.Json;
import java.util.List;
import java.util.Objects;
import tools.jackson.databind.JsonNode;

/** What {@code crd status} prints. */
public final class CrdStatusReport {
    private CrdStatusReport() {}

    public static JsonNode json(List<CrdStatus> crds) {
        return Json.MAPPER.valueToTree(crds);
    }

    public static String text(List<CrdStatus> crds) {
        if (crds.isEmpty()) {
            return "The cluster has no CRDs.\n";
        }
        StringBuilder text = new StringBuilder(Table.of(
                List.of("CRD", "OWNER", "SERVED", "STORAGE", "OBJECTS", "PENDING"),
                crds.stream().map(CrdStatusReport::row).toList()));
        for (CrdStatus crd : crds) {
            if (!crd.problem().isEmpty()) {
                text.append("\ncannot count the objects of " + crd.name() + ": " + crd.problem() + "\n");
            }
        }
        return text.toString();
    }

    private static List<String> row(CrdStatus crd) {
        String pending = crd.pending().isEmpty() ? "-" : "migration from " + String.join(",", crd.pending());
        return List.of(
                crd.name(),
                crd.owner().isEmpty() ? "-" : crd.owner(),
                crd.served().isEmpty() ? "-" : String.join(",", crd.served()),
                crd.storage(),
                Objects.toString(crd.objects(), "?"),
                crd.interim() ? "unfinished upgrade: apply again" : pending);
    }
}
