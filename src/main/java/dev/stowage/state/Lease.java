package dev.stowage.state;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Backoff;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Parallel;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Keeps two writers of one project apart. A holder is taken for dead when its Lease has been seen unchanged for the
 * whole duration, so no two clocks need agree.
 */
public final class Lease implements AutoCloseable {
    private static final Duration DURATION = Duration.ofSeconds(12);
    private static final Duration RENEWAL = Duration.ofSeconds(3);
    /** Writes stop this long after the last renewal, well before another run may take over. */
    private static final Duration TRUSTED = Duration.ofSeconds(9);

    /** A run that is ending does not wait long for a server that has gone. */
    private static final Duration RELEASE = Duration.ofSeconds(2);

    private static final long POLL_MILLIS = 500;

    /** Which Lease: a project's id, and the namespace that holds it. */
    public record Name(String home, String project) {}

    private final Cluster cluster;
    private final Name name;
    private final Duration patience;
    private final String identity = "%s@%s, process %d (%.8s)"
            .formatted(
                    System.getProperty("user.name"),
                    Objects.requireNonNullElse(System.getenv("HOSTNAME"), "localhost"),
                    ProcessHandle.current().pid(),
                    UUID.randomUUID());
    private final Thread renewer = Thread.ofPlatform().daemon().name("lease").unstarted(this::keepRenewing);
    private volatile String version = "";
    private volatile String uid = "";
    private volatile long renewedAt;
    private volatile boolean lost;
    private boolean waited;

    private Lease(Cluster cluster, Name name, Duration patience) {
        this.cluster = cluster;
        this.name = name;
        this.patience = patience;
    }

    /** Tells {@code waitingFor} of each holder that it has to wait for. */
    public static Lease acquire(Cluster cluster, Name name, Duration patience, Consumer<String> waitingFor) {
        Lease lease = new Lease(cluster, name, patience);
        lease.take(waitingFor);
        lease.renewer.start();
        return lease;
    }

    /** The time, in the form that a Lease takes. */
    public static String now() {
        return DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'")
                .format(Instant.now().atZone(ZoneOffset.UTC));
    }

    /** Whether another run held it first, and so may have changed the cluster. */
    public boolean waited() {
        return waited;
    }

    /** Returns only while the Lease is surely held, waiting for a renewal if one is overdue. */
    public void check() {
        Backoff backoff = new Backoff(patience);
        while (lost || System.nanoTime() - renewedAt > TRUSTED.toNanos()) {
            if (lost || !backoff.pause()) {
                throw new StowageException(
                        "this run has lost its Lease on " + name.project(), "Run the command again.");
            }
        }
    }

    private void take(Consumer<String> waitingFor) {
        long deadline = System.nanoTime() + patience.plus(DURATION).toNanos();
        String holder = "";
        long unchangedSince = System.nanoTime();
        while (!tryWrite(cluster)) {
            waited = true;
            do {
                Optional<ObjectNode> live = cluster.find(Request.get(path()));
                String seen = live.map(lease -> Json.text(lease, "metadata", "resourceVersion"))
                        .orElse("");
                String current = live.map(lease -> Json.text(lease, "spec", "holderIdentity"))
                        .orElse("");
                unchangedSince = seen.equals(version) ? unchangedSince : System.nanoTime();
                version = seen;
                uid = live.map(lease -> Json.text(lease, "metadata", "uid")).orElse("");
                if (current.isEmpty() || current.equals(identity)) {
                    break;
                }
                if (!current.equals(holder)) {
                    holder = current;
                    waitingFor.accept(holder);
                }
                if (System.nanoTime() - deadline > 0) {
                    throw new StowageException(
                            name.project() + " is still being changed by " + holder, "Try again, or raise --timeout.");
                }
                Parallel.sleep(POLL_MILLIS);
            } while (System.nanoTime() - unchangedSince < DURATION.toNanos());
        }
    }

    /** Writes our name if the Lease is as last seen. */
    private boolean tryWrite(Cluster through) {
        long started = System.nanoTime();
        ObjectNode lease =
                Json.object().put("apiVersion", Resource.LEASES.apiVersion()).put("kind", "Lease");
        // Without the UID, an update would create the Lease anew after a successor had taken, used and deleted it.
        lease.putObject("metadata")
                .put("name", objectName())
                .put("resourceVersion", version)
                .put("uid", uid);
        lease.putObject("spec")
                .put("holderIdentity", identity)
                .put("leaseDurationSeconds", DURATION.toSeconds())
                .put("renewTime", now());
        try {
            Request request = version.isEmpty()
                    ? Request.create(Resource.LEASES.collection(name.home()), lease)
                    : Request.update(path(), lease);
            JsonNode written = through.send(request).path("metadata");
            version = Json.text(written, "resourceVersion");
            uid = Json.text(written, "uid");
            renewedAt = started;
            return true;
        } catch (ApiException e) {
            if (e.isConflict()) {
                return false;
            }
            throw e;
        }
    }

    private void keepRenewing() {
        while (!lost && !Thread.currentThread().isInterrupted()) {
            try {
                Parallel.sleep(RENEWAL.toMillis());
                // A conflict may be with our own write, if its reply was lost.
                lost = !tryWrite(cluster.urgent()) && !(isStillOurs() && tryWrite(cluster.urgent()));
            } catch (StowageException _) {
                // Closed, or the server is away: check() holds writes back until a renewal succeeds.
            }
        }
    }

    private boolean isStillOurs() {
        Optional<ObjectNode> live = cluster.urgent().find(Request.get(path()));
        live.ifPresent(lease -> version = Json.text(lease, "metadata", "resourceVersion"));
        return live.filter(lease -> Json.text(lease, "spec", "holderIdentity").equals(identity))
                .isPresent();
    }

    private String objectName() {
        return "stowage." + Records.safe(name.project());
    }

    private String path() {
        return Resource.LEASES.path(name.home(), objectName());
    }

    @Override
    public void close() {
        renewer.interrupt();
        boolean interrupted = Thread.interrupted();
        try {
            renewer.join();
            if (!lost && !release() && isStillOurs()) {
                release();
            }
        } catch (InterruptedException | StowageException _) {
            // It lapses by itself.
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** False if it has changed since it was last seen. */
    private boolean release() {
        ObjectNode options = Json.object();
        options.putObject("preconditions").put("resourceVersion", version);
        try {
            cluster.urgent().find(Request.delete(path(), options).patience(RELEASE));
            return true;
        } catch (ApiException e) {
            if (!e.isConflict()) {
                throw e;
            }
            return false;
        }
    }
}
