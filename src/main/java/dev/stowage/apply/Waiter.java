package dev.stowage.apply;

import static java.util.Objects.requireNonNullElse;

import dev.stowage.cluster.Backoff;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.cluster.Watch;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.StowageException;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/** Waits for one object by watching it. */
final class Waiter {
    /** Servers limit the streams of a connection, so past this many watches a wait polls. */
    private final Semaphore watches = new Semaphore(Cluster.WIDTH + Cluster.WIDTH / 2);

    void untilReady(Task task, Resource resource, ObjectId id, Function<ObjectNode, Health> judge) {
        until(task, resource, id, "not-ready", live -> live.map(judge).orElse(Health.progressing("it does not exist")));
    }

    void untilGone(Task task, Resource resource, ObjectId id, String uid) {
        until(
                task,
                resource,
                id,
                "not-deleted",
                live -> live.filter(object -> uid.isEmpty() || uid.equals(Json.text(object, "metadata", "uid")))
                        .map(object -> Health.progressing("its deletion is held up by the finalizers "
                                + Json.texts(object, "metadata", "finalizers")))
                        .orElse(Health.READY));
    }

    private void until(
            Task task, Resource resource, ObjectId id, String rule, Function<Optional<ObjectNode>, Health> judge) {
        Backoff backoff = new Backoff(task.timeout());
        Health health = judge.apply(task.cluster().find(resource, id));
        if (health.state() == Health.State.PROGRESSING) {
            boolean watching = watches.tryAcquire();
            try {
                health = watching
                        ? watch(task, resource, id, judge, backoff, health)
                        : poll(task, resource, id, judge, backoff, health);
            } finally {
                watches.release(watching ? 1 : 0);
            }
        }
        if (health.state() != Health.State.READY) {
            String problem = health.state() == Health.State.FAILED
                    ? "has failed: "
                    : "after " + task.timeout().toSeconds() + " s, ";
            throw new StepFailure(Finding.error(rule, problem + health.detail())
                    .about(id)
                    .evidence(Diagnosis.of(task.cluster(), id))
                    .remedy("Mend the cause, or raise --timeout, and run the command again."));
        }
    }

    private static Health poll(
            Task task,
            Resource resource,
            ObjectId id,
            Function<Optional<ObjectNode>, Health> judge,
            Backoff backoff,
            Health first) {
        Health health = first;
        task.waiting().accept(health.detail());
        while (health.state() == Health.State.PROGRESSING && backoff.pause()) {
            health = judge.apply(task.cluster().find(resource, id));
        }
        return health;
    }

    private static Health watch(
            Task task,
            Resource resource,
            ObjectId id,
            Function<Optional<ObjectNode>, Health> judge,
            Backoff backoff,
            Health first) {
        BlockingQueue<Supplier<Optional<ObjectNode>>> news = new LinkedBlockingQueue<>();
        Supplier<Optional<ObjectNode>> fetch = () -> task.cluster().find(resource, id);
        Request request =
                Request.get(resource.collection(id.namespace())).with("fieldSelector", "metadata.name=" + id.name());
        Watch.Listener listener = new Watch.Listener() {
            @Override
            public void changed(String type, ObjectNode object) {
                news.add(() -> Optional.of(object).filter(_ -> !type.equals("DELETED")));
            }

            @Override
            public void gap() {
                news.add(fetch);
            }
        };
        Health health = first;
        try (Watch _ = new Watch(task.cluster(), request, listener)) {
            // A watch cannot tell of a deletion just before it began, so look again soon, and then ever more rarely.
            for (long pause = 500;
                    health.state() == Health.State.PROGRESSING
                            && !backoff.remaining().isZero();
                    pause = Math.min(4 * pause, 30_000)) {
                task.waiting().accept(health.detail());
                health = judge.apply(requireNonNullElse(
                                news.poll(Math.min(pause, backoff.remaining().toMillis()), TimeUnit.MILLISECONDS),
                                fetch)
                        .get());
            }
            return health;
        } catch (InterruptedException _) {
            throw StowageException.interrupted();
        }
    }
}
