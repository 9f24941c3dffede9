package dev.stowage.apply;

import dev.stowage.cluster.Apis;
import dev.stowage.cluster.Backoff;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Kind;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/** Finds where a kind is served, waiting for one that is defined at run time. All waits share one discovery. */
final class Served {
    private static final long FRESH_NANOS = Duration.ofMillis(500).toNanos();

    private final Apis planned;
    private final Cluster cluster;
    private Apis latest;
    private long discoveredAt = System.nanoTime() - FRESH_NANOS;

    Served(Apis planned, Cluster cluster) {
        this.planned = planned;
        this.latest = planned;
        this.cluster = cluster;
    }

    boolean isPlanned(Kind kind) {
        return planned.find(kind).isPresent();
    }

    /** In any version, if that is empty. */
    Resource await(Task task, Kind kind, String version) {
        Backoff backoff = new Backoff(task.timeout());
        Function<Apis, Optional<Resource>> find =
                apis -> version.isEmpty() ? apis.find(kind) : apis.find(kind, version);
        Optional<Resource> resource = find.apply(planned);
        while (resource.isEmpty()) {
            resource = find.apply(discover());
            if (resource.isEmpty()) {
                task.waiting().accept("the kind " + kind + " is not defined yet");
                if (!backoff.pause()) {
                    throw new StepFailure(Finding.error(
                                    "unknown-kind",
                                    "after " + task.timeout().toSeconds() + " s, nothing has defined the kind " + kind)
                            .remedy("Check the operator that should define it."));
                }
            }
        }
        return resource.get();
    }

    private synchronized Apis discover() {
        if (System.nanoTime() - discoveredAt > FRESH_NANOS) {
            latest = Apis.discover(cluster);
            discoveredAt = System.nanoTime();
        }
        return latest;
    }
}
