package dev.stowage.apply;

import dev.stowage.cluster.Backoff;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.StowageException;
import dev.stowage.plan.Change;
import dev.stowage.plan.Plan;
import java.time.Duration;
import java.util.Set;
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
    /** More at once would end the run sooner, but make no CRD usable sooner: the server would only fall behind. */
    private static final int AT_THE_SERVER = 2;

    /** For each such part of the round trip, one more is on its way there. */
    private static final Duration IN_TRANSIT = Duration.ofMillis(13);

    private static final int FEW = 24;

    /** A used CRD may itself be waiting for a hook or another unit. */
    private static final Duration LONGEST_HEAD_START = Duration.ofSeconds(1);

    private final Set<Kind> used;
    private final CountDownLatch usedWritten;
    private final Backoff headStart = new Backoff(LONGEST_HEAD_START);
    private final Semaphore slots;

    CrdQueue(Plan plan, Set<Kind> redefined, Duration roundTrip) {
        slots = new Semaphore((int) Math.min(FEW, AT_THE_SERVER + roundTrip.dividedBy(IN_TRANSIT)), true);
        used = plan.units().stream()
                .flatMap(unit -> Stream.concat(
                        unit.writes().stream().map(Change::id),
                        unit.hooks().stream().map(Manifest::id)))
                .map(ObjectId::kind)
                .filter(redefined::contains)
                .collect(Collectors.toSet());
        usedWritten = new CountDownLatch(redefined.size() > FEW ? used.size() : 0);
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
            return write.get();
        } finally {
            slots.release();
            if (isUsed) {
                usedWritten.countDown();
            }
        }
    }
}
