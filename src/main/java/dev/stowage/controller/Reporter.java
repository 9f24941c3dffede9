package dev.stowage.controller;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Tells one Project's story: in its status, its Events, the log and the metrics. Only changes are told. */
final class Reporter {
    private final Services services;
    private volatile ObjectNode status;

    Reporter(Services services, @Nullable JsonNode found) {
        this.services = services;
        status = found instanceof ObjectNode object ? object : Json.object();
    }

    ObjectNode status() {
        return status;
    }

    void publish(Spec spec, Status next) {
        // Parsed again, so that a number compares equal to the one the server sent.
        ObjectNode json = Json.parse(Json.bytes(next.json));
        JsonNode ready = Status.readyCondition(json);
        if (!services.serves().test(spec.id())) {
            return;
        }
        services.metrics().ready(spec, Json.text(ready, "status").equals("True"));
        if (Digest.of(json).equals(Digest.of(status))) {
            return;
        }
        ArrayNode patch = Json.array();
        patch.addObject().put("op", "test").put("path", "/metadata/uid").put("value", spec.uid());
        patch.addObject().put("op", "add").put("path", "/status").set("value", json);
        try {
            services.own()
                    .send(Request.jsonPatch(spec.apiPath() + "/status", patch).metadataOnly());
        } catch (ApiException e) {
            if (isGone(spec)) {
                return;
            }
            throw e;
        }
        String told = next.isEventful() ? "message" : "reason";
        boolean news = !Json.text(ready, told).equals(Json.text(Status.readyCondition(status), told));
        status = json;
        if (news && !Json.text(ready, "reason").equals(State.PROGRESSING.reason)) {
            event(
                    spec,
                    Json.text(ready, "status").equals("False"),
                    Json.text(ready, "reason"),
                    Json.text(ready, "message"));
        }
    }

    /** Deleted, and perhaps created again under the same name. */
    private boolean isGone(Spec spec) {
        return services.own()
                .find(Request.get(spec.apiPath()).metadataOnly())
                .filter(live -> Json.text(live, "metadata", "uid").equals(spec.uid()))
                .isEmpty();
    }

    /** The message must already be redacted. */
    void event(Spec spec, boolean warning, String reason, String message) {
        if (warning) {
            services.log().warn(message, "project", spec.id(), "reason", reason);
        } else {
            services.log().info(message, "project", spec.id(), "reason", reason);
        }
        try {
            services.own().send(creation(spec, warning, reason, message));
        } catch (ApiException e) {
            services.log().warn("cannot record an Event", "project", spec.id(), "error", e.reason());
        }
    }

    /** The controller may not read a namespace, but is told so when it tries an Event there. */
    boolean isNamespaceEnding(Spec spec) {
        try {
            services.own().send(creation(spec, false, "Deleting", "").dryRun());
            return false;
        } catch (ApiException e) {
            return Json.items(e.status(), "details", "causes").stream()
                    .anyMatch(cause -> Json.text(cause, "reason").equals("NamespaceTerminating"));
        }
    }

    private static Request creation(Spec spec, boolean warning, String reason, String message) {
        String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        ObjectNode event = Json.object()
                .put("type", warning ? "Warning" : "Normal")
                .put("reason", reason)
                .put("message", message)
                .put("firstTimestamp", now)
                .put("lastTimestamp", now)
                .put("count", 1);
        event.putObject("metadata").put("name", spec.name() + "." + UUID.randomUUID());
        event.putObject("source").put("component", "stowage");
        event.putObject("involvedObject")
                .put("apiVersion", Resource.PROJECTS.apiVersion())
                .put("kind", "Project")
                .put("namespace", spec.namespace())
                .put("name", spec.name())
                .put("uid", spec.uid());
        return Request.create(Resource.EVENTS.collection(spec.namespace()), event)
                .metadataOnly()
                .patience(Duration.ZERO);
    }
}
