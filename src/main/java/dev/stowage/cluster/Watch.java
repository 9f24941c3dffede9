package dev.stowage.cluster;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.StowageException;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.node.ObjectNode;

/**
 * Follows a collection until closed. When a stream ends, the next resumes where it stopped. Where that is impossible,
 * events may be missed, so the listener is told of the gap.
 */
public final class Watch implements AutoCloseable {
    private static final int STREAM_SECONDS = 300;
    private static final long RECONNECT_MILLIS = 1_000;
    private static final String VERSION = "resourceVersion";
    private static final byte[] END = {};

    public interface Listener {
        /** The type is ADDED, MODIFIED or DELETED. */
        void changed(String type, ObjectNode object);

        /** The stream could not be opened or resumed; look again at whatever matters. */
        void gap();
    }

    private final Cluster cluster;
    private final Request listing;
    private final Request request;
    private final Listener listener;
    private final Thread thread;
    /** Where to resume; empty to start again with each existing object. */
    private String version;

    /** Starts with an ADDED event for each existing object, unless the request names a resource version. */
    public Watch(Cluster cluster, Request collection, Listener listener) {
        this.cluster = cluster;
        this.listener = listener;
        listing = collection
                .without(VERSION)
                .without("timeoutSeconds")
                .accepting(collection.accept().replace("Metadata;", "MetadataList;"));
        version = collection.parameter(VERSION);
        Request plain = collection.without(VERSION).with("watch", "true").with("allowWatchBookmarks", "true");
        request = plain.parameter("timeoutSeconds").isEmpty()
                ? plain.with("timeoutSeconds", String.valueOf(STREAM_SECONDS))
                : plain;
        thread = Thread.startVirtualThread(this::run);
    }

    private void run() {
        try {
            while (true) {
                boolean opened = follow();
                Thread.sleep(RECONNECT_MILLIS);
                if (!opened || version.isEmpty()) {
                    listener.gap();
                }
            }
        } catch (InterruptedException _) {
            // Closed.
        }
    }

    private boolean follow() throws InterruptedException {
        BlockingQueue<byte[]> lines = new LinkedBlockingQueue<>();
        try (Lanes.Lane lane = cluster.transport().lanes().take()) {
            if (version.isEmpty()) {
                // On an older etcd, Kubernetes 1.34 refuses a watch that names no version.
                version = Pages.FEWEST.read(
                        cluster, listing.patience(Duration.ZERO), object -> listener.changed("ADDED", object));
            }
            HttpResponse<AsyncBody> response =
                    cluster.transport().stream(lane, request.with(VERSION, version), cluster.user(), lines::add);
            try {
                var _ = response.body().done().whenComplete((_, _) -> lines.add(END));
                if (response.code() == 410 || response.code() == 504) {
                    version = ""; // too old, or, after a restored backup, too new
                }
                boolean more = response.isSuccessful();
                while (more) {
                    byte[] line = lines.poll(STREAM_SECONDS + 30, TimeUnit.SECONDS);
                    more = line != null && line.length > 0 && deliver(Json.parse(line));
                }
                return response.isSuccessful();
            } finally {
                response.body().cancel();
            }
        } catch (StowageException | JacksonException _) {
            return false;
        }
    }

    private boolean deliver(ObjectNode event) {
        String type = Json.text(event, "type");
        if (type.equals("ERROR") || !(event.get("object") instanceof ObjectNode object)) {
            version = "";
            return false;
        }
        version = Json.text(object, "metadata", VERSION);
        if (!type.equals("BOOKMARK")) {
            listener.changed(type, object);
        }
        return true;
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
