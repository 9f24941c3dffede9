package dev.stowage.order;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Apis;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Yaml;
import dev.stowage.plan.Workloads;
import dev.stowage.programs.Parallel;
import dev.stowage.testing.Pods;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Plays a whole cluster's nodes. A pod starts only if the API server admits it, the pod network is up, and what it mounts
 * is there. Webhooks really are called, and fail until their server's pods have started.
 */
final class Nodes implements AutoCloseable {
    private static final List<String> WORKLOADS =
            List.of("apps/v1/daemonsets", "apps/v1/deployments", "apps/v1/statefulsets", "batch/v1/jobs");

    private final Cluster cluster;
    private final Set<ObjectId> planned;
    private final ObjectId podNetwork;
    private final Map<ObjectId, Manifest> running = new HashMap<>();
    private final Thread thread;

    /** Of what a pod mounts, only what is {@code planned} is awaited; the rest is taken to be made by other pods. */
    Nodes(Cluster cluster, Set<ObjectId> planned, ObjectId podNetwork) {
        this.cluster = cluster;
        this.planned = planned;
        this.podNetwork = podNetwork;
        thread = Thread.startVirtualThread(this::play);
    }

    private void play() {
        while (!Thread.currentThread().isInterrupted()) {
            try {
                WORKLOADS.forEach(path -> cluster.list(Request.get("/apis/" + path)).stream()
                        .filter(Pods::isPending)
                        .map(live -> new Manifest(live, new Origin("live", 0)))
                        .filter(this::canStart)
                        .forEach(workload -> start(path, workload)));
                Stream.of("validating", "mutating").forEach(this::answerWebhooks);
                Parallel.sleep(300);
            } catch (StowageException _) {
                // Closed, or an object went in the meantime.
            }
        }
    }

    private boolean canStart(Manifest workload) {
        JsonNode template = Workloads.template(workload.body());
        Apis apis = Apis.discover(cluster);
        return (Json.isTrue(template, "spec", "hostNetwork") || running.containsKey(podNetwork))
                && References.namedBy(workload).stream()
                        .filter(planned::contains)
                        .allMatch(id -> cluster.find(apis.find(id.kind()).orElseThrow(), id)
                                .isPresent())
                && passesWebhooks(workload, template);
    }

    private boolean passesWebhooks(Manifest workload, JsonNode template) {
        ObjectNode pod =
                ((ObjectNode) template.deepCopy()).put("apiVersion", "v1").put("kind", "Pod");
        Json.ensure(pod, "metadata").put("name", "pod");
        try {
            cluster.send(Request.create(Resource.PODS.collection(workload.namespace()), pod)
                    .dryRun()
                    .patience(Duration.ZERO));
            return true;
        } catch (ApiException e) {
            return !e.isWebhookDown();
        }
    }

    private void start(String path, Manifest workload) {
        String where =
                "/apis/" + path.replace("/v1/", "/v1/namespaces/" + workload.namespace() + "/") + "/" + workload.name();
        cluster.send(
                Request.mergePatch(where + "/status", Yaml.map(Pods.statusOf(workload.body()), workload.origin())));
        running.put(workload.id(), workload);
    }

    /** To ignore a webhook's failure comes to the same as its saying yes. */
    private void answerWebhooks(String type) {
        String path = "/apis/admissionregistration.k8s.io/v1/" + type + "webhookconfigurations";
        for (ObjectNode configuration : cluster.list(Request.get(path))) {
            List<JsonNode> served = Json.items(configuration, "webhooks").stream()
                    .filter(webhook -> Json.text(webhook, "failurePolicy").equals("Fail")
                            && isServed(Servers.serviceOf(webhook.path("clientConfig"))))
                    .toList();
            served.forEach(webhook -> ((ObjectNode) webhook).put("failurePolicy", "Ignore"));
            if (!served.isEmpty()) {
                cluster.send(Request.update(path + "/" + Json.text(configuration, "metadata", "name"), configuration));
            }
        }
    }

    private boolean isServed(ObjectId service) {
        return cluster.find(Request.get("/api/v1/namespaces/" + service.namespace() + "/services/" + service.name()))
                .map(live -> new Manifest(live, new Origin("live", 0)))
                .filter(live -> running.values().stream().anyMatch(workload -> Workloads.selects(live, workload)))
                .isPresent();
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
