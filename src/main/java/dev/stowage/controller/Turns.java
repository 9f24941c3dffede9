package dev.stowage.controller;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** Bounds how many Projects do one kind of work at once. No namespace gets more than half of the turns. */
final class Turns {
    private final Semaphore all;
    private final int share;
    private final Map<String, Semaphore> byNamespace = new ConcurrentHashMap<>();
    private final AtomicInteger waiting = new AtomicInteger();

    /** May be closed early, and more than once. */
    interface Turn extends AutoCloseable {
        @Override
        void close();
    }

    Turns(int count) {
        all = new Semaphore(count, true);
        share = Math.ceilDiv(count, 2);
    }

    Turn take(String namespace) {
        Semaphore own = byNamespace.computeIfAbsent(namespace, _ -> new Semaphore(share, true));
        waiting.incrementAndGet();
        own.acquireUninterruptibly();
        all.acquireUninterruptibly();
        waiting.decrementAndGet();
        AtomicBoolean held = new AtomicBoolean(true);
        return () -> {
            if (held.getAndSet(false)) {
                all.release();
                own.release();
            }
        };
    }

    int waiting() {
        return waiting.get();
    }
}
