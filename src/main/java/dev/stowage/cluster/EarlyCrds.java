package dev.stowage.cluster;

import dev.stowage.programs.Parallel;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The metadata of all CRDs, asked for before it is needed: the server takes longer over it than over all else in an unchanged run. */
public final class EarlyCrds {
    private static final Duration FRESH = Duration.ofSeconds(2);

    private record Asked(Future<List<ObjectNode>> answer, Backoff freshness) {}

    private final AtomicReference<@Nullable Asked> asked = new AtomicReference<>();

    void start(Cluster cluster) {
        Request list = Request.get(Resource.CRDS.collection("")).metadataList().patience(Duration.ZERO);
        asked.set(new Asked(Parallel.start(() -> cluster.list(list)), new Backoff(FRESH)));
    }

    /** Empty if it was not asked for, has been taken, has failed or is no longer fresh. */
    public Optional<List<ObjectNode>> take() {
        try {
            return Optional.ofNullable(asked.getAndSet(null))
                    .filter(early -> !early.freshness().remaining().isZero())
                    .map(early -> Parallel.join(early.answer()));
        } catch (ApiException _) {
            return Optional.empty();
        }
    }
}
