package dev.stowage.apply;

import dev.stowage.cluster.Backoff;
import dev.stowage.cluster.Cluster;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.StowageException;
import dev.stowage.plan.Change;
import dev.stowage.plan.Plan;
import java.time.Duration;
import java.util.Deque;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Paces the writing of CRDs, each of which costs the server as much as a hundred other objects, and as much again to
 * establish. The server does that one by one, in the order they came, so those whose kinds this run uses get a head start.
 */
final class CrdQueue {
    /** Fewer at once cost the server more in all; more would leave other objects no room. */
    private static final int WIDTH = Cluster.WIDTH * 3 / 4;

    /** A used CRD may itself be waiting for a hook or another unit. */
    private static final Duration LONGEST_HEAD_START = Duration.ofSeconds(1);

    /** In fields of schemas: about three seconds of work for a server with two cores. */
    private static final int BEARABLE_BACKLOG = 32_000;

    private final Deque<Manifest> newestFirst = new ConcurrentLinkedDeque<>();
    private final Set<Kind> used;
    private final CountDownLatch usedWritten;
    private final Backoff headStart = new Backoff(LONGEST_HEAD_START);
    private final Semaphore slots = new Semaphore(WIDTH, true);

    CrdQueue(Plan plan, Set<Kind> redefined) {
        used = plan.units().stream()
                .flatMap(unit -> Stream.concat(
                        unit.writes().stream().map(Change::id),
                        unit.hooks().stream().map(Manifest::id)))
                .map(ObjectId::kind)
                .filter(redefined::contains)
                .collect(Collectors.toSet());
        usedWritten = new CountDownLatch(redefined.size() > WIDTH ? used.size() : 0);
    }

    <T> T inTurn(Manifest crd, Supplier<T> write) {
        boolean isUsed = used.contains(new Crd(crd.body()).kind());
        try {
            var _ = isUsed || usedWritten.await(headStart.remaining().toMillis(), TimeUnit.MILLISECONDS);
            slots.acquire();
        } catch (InterruptedException _) {
            throw StowageException.interrupted();
        }
        try {
            T written = write.get();
            newestFirst.push(crd);
            return written;
        } finally {
            slots.release();
            if (isUsed) {
                usedWritten.countDown();
            }
        }
    }

    /** The CRD that is to be established before the run ends, so that what comes next does not meet a swamped server. */
    Optional<ObjectId> endOfBacklog() {
        int fields = 0;
        for (Manifest crd : newestFirst) {
            fields += crd.body().findValues("type").size();
            if (fields > BEARABLE_BACKLOG) {
                return Optional.of(crd.id());
            }
        }
        return Optional.empty();
    }
}
