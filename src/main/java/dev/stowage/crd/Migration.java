package dev.stowage.crd;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Backoff;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Parallel;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import tools.jackson.databind.node.ObjectNode;

/** Moves a CRD's objects into its storage version, and tells the server that no other is in use any more. */
final class Migration {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    /** For requests that began under the old storage version, and for the other servers of a control plane. */
    private static final long SETTLE_MILLIS = 1_000;

    private final Cluster cluster;
    private final Crd crd;
    private final Consumer<String> progress;

    Migration(Cluster cluster, Crd crd, Consumer<String> progress) {
        this.cluster = cluster;
        this.crd = crd;
        this.progress = progress;
    }

    /** Also repairs managedFields that name any version but the kept ones. Returns the number of objects written. */
    long rewriteAll(List<String> kept, long expected) {
        awaitStorageVersion();
        long written = new Rewriter(Instances.of(cluster, crd), kept, true)
                .run(done -> progress.accept("migrated %d of %s to %s"
                        .formatted(done, Lines.objects(Math.max(done, expected)), crd.storageVersion())));
        trimStoredVersions();
        return written;
    }

    /** Writes only the objects whose managedFields name any version but the kept ones. Returns their number. */
    long repair(List<String> kept) {
        return new Rewriter(Instances.of(cluster, crd), kept, false)
                .run(done -> progress.accept("repaired the managedFields of " + Lines.objects(done)));
    }

    /** A write made before the server has taken up the new storage version would store the old one again. */
    private void awaitStorageVersion() {
        String identity =
                crd.kind().apiVersion(crd.storageVersion()) + "/" + crd.kind().name();
        byte[] digest = HexFormat.of().parseHex(Digest.sha256(identity.getBytes(StandardCharsets.UTF_8)), 0, 16);
        String hash = Base64.getEncoder().encodeToString(digest);
        Request discovery = Request.get("/apis/" + crd.kind().apiVersion(View.readable(crd)));
        Backoff backoff = new Backoff(PATIENCE);
        while (cluster.find(discovery).stream()
                .flatMap(list -> Json.items(list, "resources").stream())
                .filter(resource -> Json.text(resource, "name").equals(crd.plural()))
                .noneMatch(resource ->
                        Json.textOr(hash, resource, "storageVersionHash").equals(hash))) {
            if (!backoff.pause()) {
                throw new StowageException(
                        "the server has not begun to store " + crd.name() + " as " + crd.storageVersion(),
                        "Check the CRD's status.conditions, then run this again.");
            }
        }
        Parallel.sleep(SETTLE_MILLIS);
    }

    private void trimStoredVersions() {
        String path = Resource.CRDS.path("", crd.name());
        Backoff backoff = new Backoff(PATIENCE);
        while (true) {
            Crd now = new Crd(cluster.send(Request.get(path)));
            if (!now.storageVersion().equals(crd.storageVersion())
                    || !crd.storedVersions().containsAll(now.storedVersions())) {
                throw new StowageException(
                        "someone changed the storage version of " + crd.name() + " during its migration",
                        "Stop whatever else applies this CRD, then run this again.");
            }
            ObjectNode patch = Json.object();
            patch.putObject("metadata").put("resourceVersion", Json.text(now.body(), "metadata", "resourceVersion"));
            patch.putObject("status").putArray("storedVersions").add(crd.storageVersion());
            try {
                cluster.bytes(Request.mergePatch(path + "/status", patch).metadataOnly());
                return;
            } catch (ApiException e) {
                if (!e.isConflict() || !backoff.pause()) {
                    throw e;
                }
            }
        }
    }
}
