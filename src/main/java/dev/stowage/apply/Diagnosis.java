package dev.stowage.apply;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.ObjectId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Gathers what would tell a person why an object is stuck: its events, its pods' events and, for a Job or Pod, logs. */
final class Diagnosis {
    private static final int EVENTS = 8;
    private static final int LOG_LINES = 20;

    private Diagnosis() {}

    static List<String> of(Cluster patient, ObjectId id) {
        Cluster cluster = patient.patient(Duration.ZERO);
        List<String> lines = new ArrayList<>();
        try {
            events(cluster, id).forEach(lines::add);
            for (String pod : pods(cluster, id)) {
                Request log = Request.get(Resource.PODS.path(id.namespace(), pod) + "/log")
                        .with("tailLines", String.valueOf(LOG_LINES));
                new String(cluster.bytes(log.accepting("*/*")), UTF_8)
                        .lines()
                        .forEach(line -> lines.add("log of " + pod + ": " + line));
            }
        } catch (ApiException e) {
            lines.add("no more is known: " + e.reason());
        }
        return lines;
    }

    /** Children are named after their parent. */
    private static Stream<String> events(Cluster cluster, ObjectId id) {
        List<String> all = cluster
                .list(Request.get(Resource.EVENTS.collection(id.namespace().isEmpty() ? "default" : id.namespace())))
                .stream()
                .filter(event -> (Json.text(event, "involvedObject", "name") + "-").startsWith(id.name() + "-"))
                .sorted(Comparator.comparing(event -> Json.text(event, "lastTimestamp")))
                .map(event -> "event on " + Json.text(event, "involvedObject", "name") + ": "
                        + Json.text(event, "reason") + ": " + Json.text(event, "message"))
                .toList();
        return all.stream().skip(Math.max(0, all.size() - EVENTS));
    }

    private static List<String> pods(Cluster cluster, ObjectId id) {
        if (!id.kind().equals(Kind.JOB)) {
            return id.kind().equals(Kind.POD) ? List.of(id.name()) : List.of();
        }
        return cluster
                .list(Request.get(Resource.PODS.collection(id.namespace()))
                        .with("labelSelector", "job-name=" + id.name())
                        .metadataList())
                .stream()
                .max(Comparator.comparing(pod -> Json.text(pod, "metadata", "creationTimestamp")))
                .map(pod -> Json.text(pod, "metadata", "name"))
                .stream()
                .toList();
    }
}
