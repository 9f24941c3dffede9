package dev.stowage.controller;

import static java.util.Objects.requireNonNullElse;

import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Pages;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.cluster.Watch;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.StowageException;
import dev.stowage.state.Entry;
import dev.stowage.state.Stamp;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Follows the metadata of one kind in one namespace, as one account, and wakes a Project whose object differs. */
final class Lookout implements AutoCloseable {
    private static final long LONGEST_PAUSE_MILLIS = 60_000;
    private static final Duration STREAM = Duration.ofMinutes(40);

    /** {@code change} moves with each edit and, where the kind has a generation, not with its status. */
    private record Seen(String uid, String mark, String change) {
        static Seen of(JsonNode metadata) {
            return new Seen(
                    Json.text(metadata, "uid"),
                    metadata.has("deletionTimestamp") ? "deleting" : Stamp.mark(metadata),
                    Json.textOr(Json.text(metadata, "resourceVersion"), metadata, "generation"));
        }
    }

    private record Interest(String project, Entry entry) {}

    private final Cluster cluster;
    private final Request collection;
    private final Consumer<String> wake;
    private final Log log;
    private final Map<String, Interest> interests = new ConcurrentHashMap<>();
    private final Map<String, List<Entry>> byProject = new ConcurrentHashMap<>();
    private final Thread thread;
    private volatile Map<String, Seen> live = new ConcurrentHashMap<>();
    /** The resource version that {@link #live} has caught up with; empty before the first list. */
    private volatile String position = "";

    Lookout(Cluster cluster, Resource resource, String namespace, Consumer<String> wake, Log log) {
        this.cluster = cluster;
        this.collection = Request.get(resource.collection(namespace)).with("labelSelector", Stamp.UNIT_LABEL);
        this.wake = wake;
        this.log = log;
        thread = Thread.startVirtualThread(this::keepFollowing);
    }

    void expect(String project, List<Entry> entries) {
        List<Entry> before = entries.isEmpty() ? byProject.remove(project) : byProject.put(project, entries);
        entries.forEach(entry -> interests.put(entry.id().name(), new Interest(project, entry)));
        Set<Entry> kept = Set.copyOf(entries);
        requireNonNullElse(before, List.<Entry>of()).stream()
                .filter(entry -> !kept.contains(entry))
                .forEach(entry -> interests.remove(entry.id().name(), new Interest(project, entry)));
    }

    boolean isUnused() {
        return byProject.isEmpty();
    }

    /** The state that the object is in, if that is not the recorded one. */
    Optional<String> difference(Entry entry) {
        // Until the watch has shown the recorded write, it knows only what came before.
        Comparator<String> numerically =
                Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());
        if (position.isEmpty() || numerically.compare(position, entry.version()) < 0) {
            return Optional.empty();
        }
        Seen seen = live.get(entry.id().name());
        return seen != null && seen.uid().equals(entry.uid()) && seen.mark().equals(entry.mark())
                ? Optional.empty()
                : Optional.of(String.valueOf(seen));
    }

    private void keepFollowing() {
        long pause = 0;
        try {
            while (true) {
                long started = System.nanoTime();
                try {
                    followUntilGap();
                } catch (StowageException e) {
                    if (pause == 0 && !Thread.currentThread().isInterrupted()) {
                        log.warn(
                                "cannot watch for drift",
                                "path",
                                collection.path(),
                                "error",
                                e.toFinding().message());
                    }
                }
                boolean lasted = System.nanoTime() - started > TimeUnit.MILLISECONDS.toNanos(LONGEST_PAUSE_MILLIS);
                pause = lasted ? 0 : Math.min(LONGEST_PAUSE_MILLIS, 2 * pause + 500);
                Thread.sleep(pause);
            }
        } catch (InterruptedException _) {
            // Closed.
        }
    }

    private void followUntilGap() throws InterruptedException {
        Map<String, Seen> listed = new ConcurrentHashMap<>();
        String version = Pages.FEWEST.read(
                cluster,
                collection.metadataList(),
                object -> listed.put(Json.text(object, "metadata", "name"), Seen.of(object.path("metadata"))));
        live = listed;
        position = version;
        interests.keySet().forEach(this::check);
        CountDownLatch gap = new CountDownLatch(1);
        long seconds = STREAM.toSeconds() + ThreadLocalRandom.current().nextLong(STREAM.toSeconds() / 2);
        Request request = collection
                .metadataOnly()
                .with("resourceVersion", version)
                .with("timeoutSeconds", String.valueOf(seconds));
        try (var _ = new Watch(cluster, request, new Watch.Listener() {
            @Override
            public void changed(String type, ObjectNode object) {
                String name = Json.text(object, "metadata", "name");
                listed.compute(name, (_, _) -> type.equals("DELETED") ? null : Seen.of(object.path("metadata")));
                position = Json.text(object, "metadata", "resourceVersion");
                check(name);
            }

            @Override
            public void gap() {
                gap.countDown();
            }
        })) {
            gap.await();
        }
    }

    private void check(String name) {
        Interest interest = interests.get(name);
        if (interest != null && difference(interest.entry()).isPresent()) {
            wake.accept(interest.project());
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
