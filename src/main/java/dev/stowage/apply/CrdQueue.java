package dev.stowage.apply;

import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.plan.Change;
import dev.stowage.plan.Plan;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Lets CRDs through a few at a time, since each costs the server as much as a hundred other objects. The server
 * establishes them one by one in the order they came, so those whose kinds this run uses skip the queue.
 */
final class CrdQueue {
    private static final int WIDTH = Integer.getInteger("stowage.crds", 8);

    private final Set<Kind> used;
    private final Semaphore slots = new Semaphore(WIDTH, true);

    CrdQueue(Plan plan) {
        used = plan.units().stream()
                .flatMap(unit -> Stream.concat(
                        unit.writes().stream().map(Change::id),
                        unit.hooks().stream().map(Manifest::id)))
                .map(ObjectId::kind)
                .collect(Collectors.toSet());
    }

    <T> T inTurn(Manifest crd, Supplier<T> write) {
        if (used.contains(new Crd(crd.body()).kind())) {
            return write.get();
        }
        slots.acquireUninterruptibly();
        try {
            return write.get();
        } finally {
            slots.release();
        }
    }
}
