package dev.stowage.cluster;

import dev.stowage.programs.Parallel;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** Growing, jittered pauses between the attempts of one operation, up to a deadline. */
public final class Backoff {
    private static final long LONGEST_MILLIS = 2_000;

    private final long deadline;
    private long millis = 25;

    public Backoff(Duration limit) {
        deadline = System.nanoTime() + limit.toNanos();
    }

    public Duration remaining() {
        return Duration.ofNanos(Math.max(0, deadline - System.nanoTime()));
    }

    /** Pauses, or returns false if the time is up. */
    public boolean pause() {
        return pause(0);
    }

    boolean pause(long atLeastMillis) {
        long left = remaining().toMillis();
        if (left > 0) {
            Parallel.sleep(Math.min(
                    left,
                    Math.max(atLeastMillis, millis)
                            + ThreadLocalRandom.current().nextLong(millis / 2)));
            millis = Math.min(LONGEST_MILLIS, millis * 2);
        }
        return left > 0;
    }
}
