package dev.stowage.cluster;

import java.time.Duration;
import java.util.concurrent.Semaphore;

/** Bounds the requests in flight. The bound halves when the server throttles one, and grows back once it has stopped. */
final class Slots {
    private static final long CAUTION_NANOS = Duration.ofSeconds(5).toNanos();

    private final int most;
    private final Semaphore free;
    private int limit;

    /** Slots in use that are not to be handed on, since the limit has fallen. */
    private int excess;

    private long cautiousUntil = System.nanoTime();

    Slots(int most) {
        this.most = most;
        this.limit = most;
        this.free = new Semaphore(most, true);
    }

    void take() {
        free.acquireUninterruptibly();
    }

    synchronized void giveBack(boolean throttled) {
        if (throttled) {
            cautiousUntil = System.nanoTime() + CAUTION_NANOS;
            // Requests that were sent before the last fall say nothing about the new limit.
            if (excess == 0) {
                excess = limit / 2;
                limit -= excess;
            }
        }
        if (excess > 0) {
            excess--;
        } else if (limit < most && System.nanoTime() - cautiousUntil > 0) {
            limit++;
            free.release(2);
        } else {
            free.release();
        }
    }
}
