package dev.stowage.controller;

import dev.stowage.programs.Parallel;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.lang3.ObjectUtils;

/** When one Project is next looked at. A poll asks only the source's server; a run asks the cluster too. */
final class Schedule {
    /** A run follows this long after the last at the latest, for whatever no poll or watch would show. */
    private static final Duration RESYNC = Duration.ofHours(1);
    /** Projects that ask for news within one window share the answer. */
    private static final long WINDOW_MILLIS = 500;

    private Instant run = Instant.EPOCH;
    private Instant poll = Instant.MAX;
    private Instant pushed = Instant.MIN;
    private Instant looked = Instant.MIN;
    private int failures;

    synchronized void push() {
        pushed = Instant.now();
    }

    synchronized void runNow() {
        run = Instant.EPOCH;
        failures = 0;
    }

    synchronized boolean isRunDue() {
        return !Instant.now().isBefore(run);
    }

    synchronized boolean isPollDue() {
        return !Instant.now().isBefore(poll) || pushed.isAfter(looked);
    }

    /** Starts a poll or run, and returns how recent the source's answer must be. */
    Instant look(Spec spec) {
        Instant notBefore;
        boolean alone;
        synchronized (this) {
            Instant now = Instant.now();
            boolean ticked = !now.isBefore(poll);
            alone = !ticked && !pushed.isAfter(looked);
            notBefore = alone ? now : ticked && poll.isAfter(pushed) ? poll : pushed;
            looked = now;
            poll = nextTick(spec);
        }
        if (alone) {
            Parallel.sleep(WINDOW_MILLIS - notBefore.toEpochMilli() % WINDOW_MILLIS);
        }
        return notBefore;
    }

    /** The Projects of one source poll at the same moments, so that it is asked once; different sources spread out. */
    private static Instant nextTick(Spec spec) {
        long period = spec.interval().toMillis();
        long now = System.currentTimeMillis();
        return Instant.ofEpochMilli(
                now + period - Math.floorMod(now - spec.url().hashCode(), period));
    }

    /** A project that is {@code restless} can change while its own source stays the same. */
    synchronized void succeeded(boolean restless) {
        failures = 0;
        long spread = ThreadLocalRandom.current().nextLong(RESYNC.toSeconds() / 2);
        run = restless ? poll : ObjectUtils.max(poll, Instant.now().plus(RESYNC).minusSeconds(spread));
    }

    /** Even a refusal is tried again: it rests on live objects, which may change. */
    synchronized void failed() {
        failures = Math.min(failures + 1, 20);
        run = ObjectUtils.min(poll, Instant.now().plusSeconds(1L << failures));
    }

    synchronized Duration untilNext() {
        Duration left = Duration.between(Instant.now(), ObjectUtils.min(run, poll));
        return left.isNegative() ? Duration.ZERO : left.plusMillis(5);
    }
}
