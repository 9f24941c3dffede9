package dev.stowage.plan;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.render.BuiltIn;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Finds the pods in the kinds that make them. */
public final class Workloads {
    private Workloads() {}

    /** The path to the pod template, with its metadata and spec; empty for other kinds. */
    private static Optional<String> templatePointer(Kind kind) {
        return Optional.ofNullable(
                switch (kind.toString()) {
                    case "Pod" -> "";
                    case "CronJob.batch" -> "/spec/jobTemplate/spec/template";
                    case "Deployment.apps",
                            "StatefulSet.apps",
                            "DaemonSet.apps",
                            "ReplicaSet.apps",
                            "ReplicationController",
                            "Job.batch",
                            "Rollout.argoproj.io" -> "/spec/template";
                    default -> null;
                });
    }

    public static boolean isWorkload(Kind kind) {
        return templatePointer(kind).isPresent();
    }

    /** Whether its pods keep running, so that it can serve requests. */
    public static boolean isServer(Kind kind) {
        return isWorkload(kind) && !kind.group().equals("batch");
    }

    /** Whether an object of this kind can be anything but ready once it exists. */
    public static boolean reportsReadiness(Kind kind) {
        return !BuiltIn.isGroup(kind.group())
                || (isWorkload(kind) && !kind.name().equals("CronJob"))
                || Set.of(Kind.CLAIM, Kind.CRD, Kind.API_SERVICE).contains(kind);
    }

    /** A missing node for other kinds. */
    public static JsonNode template(JsonNode object) {
        return templatePointer(ObjectId.of(object).kind()).map(object::at).orElse(MissingNode.getInstance());
    }

    public static List<JsonNode> containers(JsonNode object) {
        JsonNode spec = template(object).path("spec");
        return Stream.concat(Json.items(spec, "initContainers").stream(), Json.items(spec, "containers").stream())
                .toList();
    }

    public static boolean selects(Manifest service, Manifest workload) {
        Map<String, String> selector = Json.textMap(service.body(), "spec", "selector");
        return !selector.isEmpty()
                && service.namespace().equals(workload.namespace())
                && Json.textMap(template(workload.body()), "metadata", "labels")
                        .entrySet()
                        .containsAll(selector.entrySet());
    }
}
