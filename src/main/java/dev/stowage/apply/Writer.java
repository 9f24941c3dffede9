package dev.stowage.apply;

import static java.util.Objects.requireNonNull;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Backoff;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.plan.Change;
import dev.stowage.plan.Plan;
import dev.stowage.plan.Strategy;
import dev.stowage.plan.Takeover;
import dev.stowage.state.Entry;
import dev.stowage.unit.Options;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes and deletes single objects. */
final class Writer {
    /** How long the servers of a cluster may take to agree on a CRD or policy that has just been written. */
    private static final Duration SETTLING = Duration.ofSeconds(10);

    private final Waiter waiter;
    private final Served served;
    private final Set<Kind> redefined;
    private final Set<ObjectId> updated;
    private final boolean takesOver;
    private final CrdQueue crds;

    Writer(Plan plan, Waiter waiter, Served served) {

        this.waiter = waiter;
        this.served = served;
        // With CRDs only, the other deployer stays in charge.
        takesOver = plan.options().crds() != Options.Crds.ONLY;
        redefined = plan.writes()
                .map(Change.Write::manifest)
                .filter(Manifest::isCrd)
                .map(crd -> new Crd(crd.body()).kind())
                .collect(Collectors.toSet());
        updated = plan.writes()
                .filter(write -> write.live() != null)
                .map(Change::id)
                .collect(Collectors.toSet());
        crds = new CrdQueue(plan, redefined);
    }

    /** Returns the metadata of the object as written. */
    JsonNode write(Task task, Change.Write write) {
        Manifest object = write.crd() == null ? write.manifest() : write.crd().first();
        ObjectNode live = write.live();
        if (object == null) {
            return requireNonNull(live).path("metadata");
        }
        if (live != null) {
            Resource resource = served.await(task, object.kind(), object.version());
            String uid = Json.text(live, "metadata", "uid");
            switch (write.action()) {
                case RECREATE -> deleteAndWait(task, resource, write.id(), uid);
                case CREATE -> waiter.untilGone(task, resource, write.id(), uid);
                case UPDATE, ADOPT -> {
                    takeOver(task, resource, write, live);
                    Strategy.patch(object, live)
                            .ifPresent(patch -> task.send(Request.mergePatch(resource.path(write.id()), patch)
                                    .with("fieldManager", write.manager())
                                    .metadataOnly()));
                }
            }
        }
        try {
            return apply(task, object, write.manager());
        } catch (ApiException e) {
            if (!e.isHeldByOldVersion()) {
                throw e;
            }
            String path = served.await(task, object.kind(), object.version()).path(write.id());
            ObjectNode held = task.send(Request.get(path).metadataOnly());
            task.send(Request.managedFields(
                    path, held, Takeover.intoVersion(held, write.manager(), object.apiVersion())));
            return apply(task, object, write.manager());
        }
    }

    JsonNode apply(Task task, Manifest object, String manager) {
        Resource resource = served.await(task, object.kind(), object.version());
        Manifest scoped = resource.namespaced() ? object : object.inNamespace("");
        Request request = Request.apply(resource.path(scoped.id()), scoped.body(), manager)
                .metadataOnly();
        Backoff settling = new Backoff(SETTLING);
        Backoff patient = new Backoff(task.timeout());
        while (true) {
            try {
                return (object.isCrd() ? crds.inTurn(object, () -> task.send(request)) : task.send(request))
                        .path("metadata");
            } catch (ApiException e) {
                boolean stale = e.isNotFound()
                        || e.isConflict()
                        || (e.isInvalid() && redefined.contains(object.kind()))
                        || e.deniers().stream().anyMatch(updated::contains);
                if (!(e.isPremature() ? patient.pause() : stale && settling.pause())) {
                    throw e;
                }
                task.waiting().accept(e.reason());
            }
        }
    }

    /** A courtesy, so it fails nothing. */
    void letServerCatchUp(Cluster cluster) {
        try {
            crds.endOfBacklog()
                    .ifPresent(id -> waiter.untilReady(
                            new Task(cluster, SETTLING, _ -> {}), Resource.CRDS, id, live -> Readiness.of(live, null)));
        } catch (StepFailure | ApiException _) {
            // It will catch up later.
        }
    }

    private void takeOver(Task task, Resource resource, Change.Write write, ObjectNode planned) {
        Backoff backoff = new Backoff(task.timeout());
        String path = resource.path(write.id());
        Optional<ObjectNode> live =
                Optional.of(planned).filter(_ -> takesOver && write.entry().role() == Entry.Role.OWNED);
        while (live.isPresent() && Takeover.isNeeded(live.get(), write.manifest(), write.manager())) {
            try {
                task.send(Request.managedFields(path, live.get(), Takeover.handedOver(live.get(), write.manager())));
                return;
            } catch (ApiException e) {
                if (!(e.isConflict() || e.isNotFound()) || !backoff.pause()) {
                    throw e;
                }
                live = task.cluster().find(Request.get(path).metadataOnly());
            }
        }
    }

    /** Returns whether it may still be there. An object with another UID is someone else's, and stays. */
    boolean delete(Task task, Resource resource, ObjectId id, String uid) {
        try {
            ObjectNode reply = task.send(Request.delete(resource.path(id), uid));
            return reply.path("metadata").has("deletionTimestamp");
        } catch (ApiException e) {
            if (e.isNotFound() || (e.isConflict() && !uid.isEmpty())) {
                return false;
            }
            throw e;
        }
    }

    void deleteAndWait(Task task, Resource resource, ObjectId id, String uid) {
        if (delete(task, resource, id, uid)) {
            waiter.untilGone(task, resource, id, uid);
        }
    }
}
