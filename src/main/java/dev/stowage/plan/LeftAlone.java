package dev.stowage.plan;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.Pointers;
import dev.stowage.programs.Lazy;
import dev.stowage.state.Stamp;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Keeps a write off the fields that something in the cluster is meant to set. */
final class LeftAlone {
    /** Istio flips its own webhook's failure policy once it is serving. */
    private static final List<String> CONTROLLERS = List.of("pilot-discovery");
    /** Anything shorter is a placeholder, not a certificate. */
    private static final int SHORTEST_BUNDLE = 64;

    private static final Resource AUTOSCALERS =
            new Resource(new Kind("autoscaling", "HorizontalPodAutoscaler"), "v2", "horizontalpodautoscalers", true);

    private final Cluster cluster;
    private final Owners owners;
    private final Map<String, Lazy<List<JsonNode>>> autoscalers = new ConcurrentHashMap<>();

    LeftAlone(Cluster cluster, Owners owners) {
        this.cluster = cluster;
        this.owners = owners;
    }

    Manifest respect(Manifest object, ObjectNode live) {
        return object.edit(body -> {
            for (String pointer : object.hints().ignoredFields()) {
                Pointers.remove(body, pointer);
                Pointers.copy(live, body, pointer);
            }
            Predicate<JsonNode> ignored = entry -> CONTROLLERS.contains(Json.text(entry, "manager"))
                    || object.hints().ignoredManagers().contains(Json.text(entry, "manager"));
            FieldSet.of(live, ignored).removeFrom(body, new FieldSet(Json.object()), false);
            keepBundles(body, live);
            keepReplicas(object, body, live);
        });
    }

    private static void keepBundles(ObjectNode body, JsonNode live) {
        keepBundle(body.path("spec"), live.path("spec"));
        keepBundle(body.at("/spec/conversion/webhook/clientConfig"), live.at("/spec/conversion/webhook/clientConfig"));
        for (JsonNode webhook : body.path("webhooks")) {
            live.path("webhooks")
                    .valueStream()
                    .filter(twin -> twin.path("name").equals(webhook.path("name")))
                    .forEach(twin -> keepBundle(webhook.path("clientConfig"), twin.path("clientConfig")));
        }
    }

    private static void keepBundle(JsonNode config, JsonNode live) {
        if (config instanceof ObjectNode ours
                && ours.has("caBundle")
                && Json.text(ours, "caBundle").length() < SHORTEST_BUNDLE
                && Json.text(live, "caBundle").length() >= SHORTEST_BUNDLE) {
            ours.remove("caBundle");
        }
    }

    private void keepReplicas(Manifest object, ObjectNode body, JsonNode live) {
        JsonNode replicas = live.at("/spec/replicas");
        if (!replicas.isNumber() || !isAutoscaled(object.id())) {
            return;
        }
        // Once the autoscaler holds the field it can be left out. Until then that would reset it.
        if (FieldSet.of(live, entry -> Json.text(entry, "subresource").equals("scale"))
                .has("spec", "replicas")) {
            Pointers.remove(body, "/spec/replicas");
        } else if (body.at("/spec/replicas").isNumber()
                || FieldSet.of(live, _ -> true).has("spec", "replicas")) {
            Pointers.copy(live, body, "/spec/replicas");
        }
    }

    private boolean isAutoscaled(ObjectId id) {
        return autoscalers
                .computeIfAbsent(id.namespace(), namespace -> new Lazy<>(() -> autoscalersIn(namespace)))
                .get()
                .stream()
                .map(autoscaler -> autoscaler.at("/spec/scaleTargetRef"))
                .anyMatch(target -> Json.text(target, "name").equals(id.name())
                        && Json.textOr("Deployment", target, "kind")
                                .equals(id.kind().name()));
    }

    /** A live one counts unless this run takes it away. */
    private List<JsonNode> autoscalersIn(String namespace) {
        List<JsonNode> all = new ArrayList<>();
        owners.ofKind(AUTOSCALERS.kind())
                .filter(item -> item.id().namespace().equals(namespace))
                .forEach(item -> all.add(item.manifest().body()));
        try {
            cluster.list(Request.get(AUTOSCALERS.collection(namespace))).stream()
                    .filter(live -> Stamp.unitOf(live.path("metadata"))
                                    .filter(owners::isInRun)
                                    .isEmpty()
                            || owners.isDefined(ObjectId.of(live)))
                    .forEach(all::add);
        } catch (ApiException e) {
            if (!e.isForbidden()) {
                throw e;
            }
        }
        return all;
    }
}
