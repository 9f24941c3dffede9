package dev.stowage.apply;

import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.ObjectId;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Reads an object's status by the kstatus conventions. */
public final class Readiness {
    private Readiness() {}

    public static Health of(JsonNode object, Hints.@Nullable HealthCheck check) {
        JsonNode status = object.path("status");
        if (object.path("metadata").has("deletionTimestamp")) {
            return Health.progressing("it is being deleted");
        }
        if (status.path("observedGeneration").isNumber()
                && Json.number(status, "observedGeneration") < Json.number(object, "metadata", "generation")) {
            return Health.progressing("its controller has not seen the change yet");
        }
        if (check != null) {
            return HealthExpressions.evaluate(check, object);
        }
        return switch (ObjectId.of(object).kind().toString()) {
            case "Deployment.apps" -> deployment(object);
            case "StatefulSet.apps" -> statefulSet(object);
            case "DaemonSet.apps" ->
                !status.has("observedGeneration")
                        ? Health.progressing("its controller has not seen it yet")
                        : counts(
                                status,
                                Json.number(status, "desiredNumberScheduled"),
                                isOnDelete(object) ? "numberReady" : "updatedNumberScheduled",
                                "numberAvailable");
            case "ReplicaSet.apps", "ReplicationController" ->
                counts(status, replicas(object), "readyReplicas", "availableReplicas");
            case "Job.batch" ->
                is(object, "Failed", "True")
                        ? Health.failed(why(object, "Failed"))
                        : when(is(object, "Complete", "True"), "it has not completed");
            case "Pod" ->
                Json.text(status, "phase").equals("Failed")
                        ? Health.failed("it has failed")
                        : when(
                                Json.text(status, "phase").equals("Succeeded") || is(object, "Ready", "True"),
                                "it is " + Json.textOr("Pending", status, "phase"));
            case "PersistentVolumeClaim" -> when(Json.text(status, "phase").equals("Bound"), "it is not bound");
            case "CustomResourceDefinition.apiextensions.k8s.io" ->
                is(object, "NamesAccepted", "False")
                        ? Health.failed(why(object, "NamesAccepted"))
                        : when(is(object, "Established", "True"), "it is not established");
            case "APIService.apiregistration.k8s.io" -> when(is(object, "Available", "True"), why(object, "Available"));
            default -> byConditions(object);
        };
    }

    /** A hook's Pod must end; being ready is not enough. */
    static Health ofHook(JsonNode object) {
        Health health = of(object, null);
        boolean running = Json.text(object, "kind").equals("Pod")
                && !Json.text(object, "status", "phase").equals("Succeeded");
        return running && health.state() == Health.State.READY ? Health.progressing("it is still running") : health;
    }

    private static Health deployment(JsonNode object) {
        JsonNode status = object.path("status");
        if (Json.text(condition(object, "Progressing"), "reason").equals("ProgressDeadlineExceeded")) {
            return Health.failed(why(object, "Progressing"));
        }
        if (Json.isTrue(object, "spec", "paused")) {
            return Health.READY;
        }
        Health counted = counts(status, replicas(object), "updatedReplicas", "availableReplicas");
        long old = Json.number(status, "replicas") - Json.number(status, "updatedReplicas");
        return counted.state() == Health.State.READY ? when(old <= 0, old + " old pods are still there") : counted;
    }

    private static Health statefulSet(JsonNode object) {
        JsonNode status = object.path("status");
        Health ready = counts(status, replicas(object), "readyReplicas");
        long partition = Json.number(object, "spec", "updateStrategy", "rollingUpdate", "partition");
        return ready.state() != Health.State.READY || isOnDelete(object)
                ? ready
                : counts(status, replicas(object) - partition, "updatedReplicas");
    }

    private static Health byConditions(JsonNode object) {
        if (is(object, "Stalled", "True")) {
            return Health.failed(why(object, "Stalled"));
        }
        if (is(object, "Reconciling", "True")) {
            return Health.progressing(why(object, "Reconciling"));
        }
        JsonNode ready = condition(object, "Ready");
        boolean stale = ready.has("observedGeneration")
                && Json.number(ready, "observedGeneration") < Json.number(object, "metadata", "generation");
        return when(ready.isMissingNode() || (is(object, "Ready", "True") && !stale), why(object, "Ready"));
    }

    private static Health counts(JsonNode status, long wanted, String... fields) {
        return Arrays.stream(fields)
                .filter(field -> Json.number(status, field) < wanted)
                .map(field -> Health.progressing(field + " is " + Json.number(status, field) + " of " + wanted))
                .findFirst()
                .orElse(Health.READY);
    }

    private static long replicas(JsonNode object) {
        return object.at("/spec/replicas").asLong(1);
    }

    private static boolean isOnDelete(JsonNode object) {
        return Json.text(object, "spec", "updateStrategy", "type").equals("OnDelete");
    }

    private static Health when(boolean ready, String otherwise) {
        return ready ? Health.READY : Health.progressing(otherwise);
    }

    private static boolean is(JsonNode object, String type, String status) {
        return Json.text(condition(object, type), "status").equals(status);
    }

    private static String why(JsonNode object, String type) {
        JsonNode condition = condition(object, type);
        return type + " is " + Json.textOr("not reported", condition, "status") + ": "
                + Json.textOr(Json.textOr("no reason given", condition, "reason"), condition, "message");
    }

    private static JsonNode condition(JsonNode object, String type) {
        return Json.items(object, "status", "conditions").stream()
                .filter(c -> Json.text(c, "type").equals(type))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }
}
