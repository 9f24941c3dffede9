package dev.stowage.crd;

import dev.stowage.cluster.Cluster;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.StowageException;
import dev.stowage.state.Stamp;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One live CRD at a glance.
 *
 * @param objects null if they cannot be listed
 * @param pending the versions other than the storage version that objects may still be stored in
 * @param interim an upgrade has widened it and not narrowed it yet
 * @param problem why the objects cannot be listed, or empty
 */
public record CrdStatus(
        String name,
        String owner,
        List<String> served,
        String storage,
        List<String> pending,
        boolean interim,
        @Nullable Long objects,
        String problem) {

    public static CrdStatus of(Cluster cluster, Crd crd) {
        Long objects = null;
        String problem = "";
        try {
            objects = Instances.of(cluster.patient(CrdPlanner.PATIENCE), crd).count();
        } catch (StowageException e) {
            problem = e.toFinding().message();
        }
        JsonNode metadata = crd.body().path("metadata");
        return new CrdStatus(
                crd.name(),
                owner(metadata),
                crd.servedVersions(),
                crd.storageVersion(),
                StoredVersions.pending(crd),
                metadata.path("annotations").has(Interim.MARK),
                objects,
                problem);
    }

    private static String owner(JsonNode metadata) {
        return Stamp.unitOf(metadata)
                .map(unit -> "unit " + unit)
                .or(() -> Stamp.releaseOf(metadata).map(release -> "Helm release " + release))
                .or(() -> manager(metadata))
                .orElse("");
    }

    private static Optional<String> manager(JsonNode metadata) {
        return Json.items(metadata, "managedFields").stream()
                .filter(entry -> Json.at(entry, "fieldsV1", "f:spec").has("f:versions"))
                .map(entry -> Json.text(entry, "manager"))
                .findFirst();
    }
}
