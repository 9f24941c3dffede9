package dev.stowage.testing;

import dev.stowage.cluster.Request;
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
                for (String plural : List.of("jobs", "deployments")) {
                    TestCluster.cluster().list(Request.get(site.path(plural, ""))).stream()
                            .filter(Pods::isPending)
                            .forEach(workload -> start(plural, workload));
                }
                Parallel.sleep(50);
            } catch (StowageException _) {
                // Closed, or the object went in the meantime.
            }
        }
    }

    private void start(String plural, JsonNode workload) {
        String name = Json.text(workload, "metadata", "name");
        if (canStart.test(name)) {
            ran.add(name);
            site.patch(plural, name + "/status", "kubelet", statusOf(workload));
        }
    }

    public static boolean isPending(JsonNode workload) {
        return Json.text(workload, "kind").equals("Job")
                ? workload.path("status").isEmpty()
                : Json.number(workload, "status", "observedGeneration")
                        < Json.number(workload, "metadata", "generation");
    }

    /** As YAML: what a workload reports once its pods have run. */
    public static String statusOf(JsonNode workload) {
        String now = "'" + Instant.now().truncatedTo(ChronoUnit.SECONDS) + "'";
        String status = switch (Json.text(workload, "kind")) {
            case "Job" ->
                Json.text(workload, "metadata", "name").equals("failing")
                        ? "startTime: " + now
                                + ", conditions: [{type: FailureTarget, status: 'True'}, {type: Failed, status: 'True', message: out of retries}]"
                        : "startTime: " + now + ", completionTime: " + now
                                + ", conditions: [{type: SuccessCriteriaMet, status: 'True'}, {type: Complete, status: 'True'}]";
            case "DaemonSet" ->
                "observedGeneration: %d, desiredNumberScheduled: 1, updatedNumberScheduled: 1, numberAvailable: 1"
                        .formatted(Json.number(workload, "metadata", "generation"));
            default ->
                "observedGeneration: %d, replicas: %d, updatedReplicas: %2$d, readyReplicas: %2$d, availableReplicas: %2$d"
                        .formatted(
                                Json.number(workload, "metadata", "generation"),
                                Json.number(workload, "spec", "replicas"));
        };
        return "status: {" + status + "}";
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
