package dev.stowage.cluster;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Parallel;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.node.ObjectNode;

/**
 * Follows a collection until closed, and reconnects when the stream ends. A watch is a hint that saves polling: what
 * happened during a gap may be missed, so the listener is told of each gap.
 */
public final class Watch implements AutoCloseable {
    private static final int STREAM_SECONDS = 300;
    private static final long RECONNECT_MILLIS = 1_000;
    private static final byte[] END = {};

    public interface Listener {
        /** The type is ADDED, MODIFIED or DELETED. */
        void changed(String type, ObjectNode object);

        /** The stream broke or could not be opened; look again at whatever matters. */
        void gap();
    }

    private final Thread thread;

    /** Starts with an ADDED event for each existing object, unless the request names a resource version. */
    public Watch(Cluster cluster, Request collection, Listener listener) {
        Request request = collection.with("watch", "true").with("timeoutSeconds", String.valueOf(STREAM_SECONDS));
        thread = Thread.startVirtualThread(() -> {
            try {
                while (true) {
                    follow(cluster, request, listener);
                    Parallel.sleep(RECONNECT_MILLIS);
                    listener.gap();
                }
            } catch (InterruptedException | StowageException _) {
                // Closed.
            }
        });
    }

    private static void follow(Cluster cluster, Request request, Listener listener) throws InterruptedException {
        BlockingQueue<byte[]> lines = new LinkedBlockingQueue<>();
        HttpResponse<AsyncBody> response;
        try {
            response = cluster.transport().stream(request, cluster.user(), lines::add);
        } catch (ApiException _) {
            return;
        }
        try {
            var _ = response.body().done().whenComplete((_, _) -> lines.add(END));
            while (response.isSuccessful()) {
                byte[] line = lines.poll(STREAM_SECONDS + 30, TimeUnit.SECONDS);
                ObjectNode event = line == null || line.length == 0 ? Json.object() : Json.parse(line);
                if (!(event.get("object") instanceof ObjectNode object)
                        || Json.text(event, "type").equals("ERROR")) {
                    return;
                }
                listener.changed(Json.text(event, "type"), object);
            }
        } finally {
            response.body().cancel();
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
