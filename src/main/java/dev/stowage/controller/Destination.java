package dev.stowage.controller;

import dev.stowage.cluster.Apis;
import dev.stowage.cluster.Cluster;
import java.time.Duration;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A cluster that Projects are applied to: one connection, and one discovery for runs that start together. */
final class Destination {
    /** No longer than a plan takes to become a write anyway. */
    private static final Duration FRESH = Duration.ofSeconds(2);

    private record Discovered(Apis apis, long at) {}

    final Cluster cluster;
    private final ReentrantLock discovering = new ReentrantLock();
    private volatile @Nullable Discovered last;

    Destination(Cluster cluster) {
        this.cluster = cluster;
    }

    /** The server shows every user the same kinds, so one tenant's answer serves the next. */
    Apis apis(Cluster asker) {
        discovering.lock();
        try {
            Discovered known = last;
            if (known == null || System.nanoTime() - known.at() > FRESH.toNanos()) {
                known = new Discovered(Apis.discover(asker), System.nanoTime());
                last = known;
            }
            return known.apis();
        } finally {
            discovering.unlock();
        }
    }

    void kindsChanged() {
        last = null;
    }
}
