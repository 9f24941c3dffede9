package dev.stowage.testing;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Parallel;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** Plays the pods' part in one namespace: completes Jobs, fails those named "failing", and makes Deployments available. */
public final class Pods implements AutoCloseable {
    /** The names of the Jobs and Deployments that ran, in order. */
    public final List<String> ran = new CopyOnWriteArrayList<>();

    private final Site site;
    private final Predicate<String> canStart;
    private final Thread thread;

    /** A workload starts only once {@code canStart} is true of its name. */
    public Pods(Site site, Predicate<String> canStart) {
        this.site = site;
        this.canStart = canStart;
        thread = Thread.startVirtualThread(this::play);
    }

    private void play() {
        while (!Thread.currentThread().isInterrupted()) {
            try {
                site.live("jobs", "")
                        .path("items")
                        .valueStream()
                        .filter(job -> job.path("status").isEmpty())
                        .forEach(job -> start("jobs", job));
                site.live("deployments", "")
                        .path("items")
                        .valueStream()
                        .filter(live -> Json.number(live, "status", "observedGeneration")
                                < Json.number(live, "metadata", "generation"))
                        .forEach(live -> start("deployments", live));
                Parallel.sleep(50);
            } catch (StowageException _) {
                // Closed, or the object went in the meantime.
            }
        }
    }

    private void start(String plural, JsonNode workload) {
        String name = Json.text(workload, "metadata", "name");
        if (!canStart.test(name)) {
            return;
        }
        String now = "'" + Instant.now().truncatedTo(ChronoUnit.SECONDS) + "'";
        String status;
        if (plural.equals("deployments")) {
            status =
                    "observedGeneration: %d, replicas: %d, updatedReplicas: %2$d, readyReplicas: %2$d, availableReplicas: %2$d"
                            .formatted(
                                    Json.number(workload, "metadata", "generation"),
                                    Json.number(workload, "spec", "replicas"));
        } else if (name.equals("failing")) {
            status = "startTime: " + now
                    + ", conditions: [{type: FailureTarget, status: 'True'}, {type: Failed, status: 'True', message: out of retries}]";
        } else {
            status = "startTime: " + now + ", completionTime: " + now
                    + ", conditions: [{type: SuccessCriteriaMet, status: 'True'}, {type: Complete, status: 'True'}]";
        }
        ran.add(name);
        site.patch(plural, name + "/status", "kubelet", "status: {" + status + "}");
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
