package dev.stowage.crd;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Backoff;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Pages;
import dev.stowage.cluster.Request;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.StowageException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One pass over a CRD's objects that makes the server store each anew. The patch carries no value of the object, so it
 * cannot undo another writer's change.
 */
final class Rewriter {
    private static final int WIDTH = Cluster.WIDTH * 3 / 4;
    /** Enough to keep the writers busy while the next page is fetched. */
    private static final int QUEUED = Pages.FULL;

    private static final Duration REPORT_EVERY = Duration.ofSeconds(2);
    private static final Duration CONTENTION = Duration.ofSeconds(60);

    private final Instances instances;
    private final List<String> kept;
    private final boolean all;
    private final AtomicLong written = new AtomicLong();
    private final Tally rejected = new Tally();
    private final AtomicLong reported = new AtomicLong(System.nanoTime());
    private final Semaphore queue = new Semaphore(QUEUED);
    private final AtomicReference<Throwable> failure = new AtomicReference<>();

    /**
     * Prepares a pass.
     *
     * @param kept the versions that managedFields may go on naming
     * @param all writes the objects whose managedFields need no repair too
     */
    Rewriter(Instances instances, List<String> kept, boolean all) {
        this.instances = instances;
        this.kept = kept.stream().map(instances.crd().kind()::apiVersion).toList();
        this.all = all;
    }

    long run(LongConsumer progress) {
        try (ExecutorService writers =
                Executors.newFixedThreadPool(WIDTH, Thread.ofVirtual().factory())) {
            instances.eachMetadata(object -> {
                throwFailure();
                if (all || isStale(object, kept)) {
                    // An annotation may hold a copy of the whole object.
                    Json.ensure(object, "metadata").retain("namespace", "name", "resourceVersion", "managedFields");
                    queue.acquireUninterruptibly();
                    writers.execute(() -> takeTurn(object, progress));
                }
            });
        }
        throwFailure();
        if (rejected.count() > 0) {
            throw new StowageException(
                    "the server would not store " + Lines.objects(rejected.count()) + " of "
                            + instances.crd().name() + " anew:\n" + String.join("\n", rejected.evidence()),
                    "The old version is still there. Put these right, then run this again.");
        }
        if (written.get() > 0) {
            progress.accept(written.get());
        }
        return written.get();
    }

    /** An object that was passed over in silence could no longer be read once its version is gone. */
    private void throwFailure() {
        switch (failure.get()) {
            case RuntimeException e -> throw e;
            case Error e -> throw e;
            case null, default -> {
                if (Thread.currentThread().isInterrupted()) {
                    throw StowageException.interrupted();
                }
            }
        }
    }

    private void takeTurn(JsonNode object, LongConsumer progress) {
        try {
            if (failure.get() == null) {
                write(object);
                report(progress);
            }
        } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
        } finally {
            queue.release();
        }
    }

    private void report(LongConsumer progress) {
        long last = reported.get();
        if (System.nanoTime() - last > REPORT_EVERY.toNanos() && reported.compareAndSet(last, System.nanoTime())) {
            progress.accept(written.get());
        }
    }

    private void write(JsonNode object) {
        ObjectId id = instances.id(object);
        try {
            patch(instances.resource().path(id), object);
            written.incrementAndGet();
        } catch (ApiException e) {
            if (e.isInvalid() || e.isDenial()) {
                rejected.add(id, e.isDenial() ? List.of(e.reason()) : rejectedFields(e));
            } else if (!isGone(e, id)) {
                throw e;
            }
        }
    }

    /** A 404 that does not name the object is about the version, and the object may well be there. */
    private static boolean isGone(ApiException e, ObjectId id) {
        return e.isNotFound() && Json.text(e.status(), "details", "name").equals(id.name());
    }

    /** The server's message would quote the values. */
    private static List<String> rejectedFields(ApiException e) {
        return Json.items(e.status(), "details", "causes").stream()
                .map(cause -> Json.text(cause, "field") + " is invalid")
                .toList();
    }

    private void patch(String path, JsonNode listed) {
        Backoff backoff = new Backoff(CONTENTION);
        JsonNode object = listed;
        for (int attempt = 1; ; attempt++) {
            // The server takes longer over a merge patch, and over a search for unknown fields.
            Request patch = isStale(object, kept)
                    ? Request.managedFields(path, object, relabelled(object))
                    : Request.jsonPatch(path, Json.array()).metadataOnly();
            try {
                instances.cluster().bytes(patch.with("fieldValidation", "Ignore"));
                return;
            } catch (ApiException e) {
                if (!e.isConflict() || (attempt % 10 == 0 && !backoff.pause())) {
                    throw e;
                }
                object = instances.cluster().send(Request.get(path).metadataOnly());
            }
        }
    }

    /** Server-side apply fails on an object whose managedFields name a version that is gone. */
    static boolean isStale(JsonNode object, List<String> apiVersions) {
        return Json.items(object, "metadata", "managedFields").stream()
                .anyMatch(entry -> !apiVersions.contains(Json.text(entry, "apiVersion")));
    }

    /** Relabelled, not dropped: each manager goes on owning its fields, and can still remove them. */
    private JsonNode relabelled(JsonNode object) {
        Map<List<String>, ObjectNode> entries = new LinkedHashMap<>();
        for (JsonNode listed : Json.items(object, "metadata", "managedFields")) {
            ObjectNode entry = (ObjectNode) listed.deepCopy();
            if (!kept.contains(Json.text(entry, "apiVersion"))) {
                entry.put("apiVersion", instances.resource().apiVersion());
            }
            List<String> identity = List.of("manager", "operation", "subresource", "apiVersion").stream()
                    .map(field -> Json.text(entry, field))
                    .toList();
            entries.merge(identity, entry, Json::merge);
        }
        return Json.array().addAll(entries.values());
    }
}
