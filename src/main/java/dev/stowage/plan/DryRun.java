package dev.stowage.plan;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Backoff;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Asks the server what it would make of a write.
 *
 * @param after the object it would store; a guess unless {@code exact}
 * @param rejection its objection, if it had one that waiting would not cure
 */
record DryRun(JsonNode after, boolean exact, @Nullable ApiException rejection) {
    static DryRun guess(Manifest object, @Nullable ObjectNode live) {
        return new DryRun(live == null ? object.body() : Json.merge(live, object.body()), false, null);
    }

    /** An object whose namespace is still to be created is tried in the default one, for its schema alone. */
    static DryRun create(
            Cluster cluster, Resource resource, Manifest object, boolean namespaceAbsent, Consumer<String> warnings) {
        Manifest tried = namespaceAbsent ? object.inNamespace("default") : object;
        try {
            send(
                    cluster,
                    Request.create(resource.collection(tried.namespace()), tried.body())
                            .with("fieldValidation", "Strict")
                            .metadataOnly(),
                    namespaceAbsent ? _ -> {} : warnings);
            return guess(object, null);
        } catch (ApiException e) {
            return new DryRun(object.body(), false, e.isInvalid() || (!namespaceAbsent && isFinal(e)) ? e : null);
        }
    }

    static DryRun update(
            Cluster cluster,
            Resource resource,
            Manifest object,
            ObjectNode live,
            String manager,
            Consumer<String> warnings) {
        String path = resource.path(object.id());
        ObjectNode applied;
        try {
            applied = send(cluster, Request.apply(path, object.body(), manager), warnings);
        } catch (ApiException e) {
            return new DryRun(guess(object, live).after(), false, isFinal(e) ? e : null);
        }
        ObjectNode stripped =
                Takeover.isNeeded(live, object, manager) ? Takeover.withoutLeftovers(applied, manager) : applied;
        try {
            // Among the leftovers are defaults, which the server puts back.
            return new DryRun(
                    stripped.equals(applied) ? applied : send(cluster, Request.update(path, stripped), _ -> {}),
                    true,
                    null);
        } catch (ApiException e) {
            return new DryRun(applied, false, e.isImmutable() ? e : null);
        }
    }

    private static boolean isFinal(ApiException e) {
        return !e.isPassing() && !e.isNotFound() && !e.isConflict();
    }

    private static ObjectNode send(Cluster cluster, Request request, Consumer<String> warnings) {
        Backoff backoff = new Backoff(Duration.ofSeconds(10));
        while (true) {
            try {
                return cluster.send(request.dryRun().patience(Duration.ZERO), warnings);
            } catch (ApiException e) {
                // This run may be what brings the webhook up.
                if (!e.isPassing() || e.isWebhookDown() || !backoff.pause()) {
                    throw e;
                }
            }
        }
    }
}
