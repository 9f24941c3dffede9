package dev.stowage.controller;

import static java.util.Objects.requireNonNull;

import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Parallel;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.ResourceCache;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What the operator framework calls, for one Project at a time. It hands this replica's share to their keepers. */
final class ProjectReconciler implements Reconciler<ProjectResource>, Replicas.Listener {
    private final Services services;
    private final Wakeups wakeups;
    private final Set<String> all = ConcurrentHashMap.newKeySet();
    private final Map<String, Keeper> keepers = new ConcurrentHashMap<>();

    /** Projects that were another replica's for however short a time, so that what their keepers know is out of date. */
    private final Set<String> lost = ConcurrentHashMap.newKeySet();

    ProjectReconciler(Services services, Wakeups wakeups) {
        this.services = services;
        this.wakeups = wakeups;
    }

    /** Writes to the status are no news. */
    static boolean isNews(ProjectResource now, ProjectResource before) {
        return !Spec.of(now).equals(Spec.of(before)) || now.isMarkedForDeletion() != before.isMarkedForDeletion();
    }

    @Override
    public List<EventSource<?, ProjectResource>> prepareEventSources(EventSourceContext<ProjectResource> context) {
        return List.of(wakeups);
    }

    @Override
    public UpdateControl<ProjectResource> reconcile(ProjectResource project, Context<ProjectResource> context) {
        Spec spec = Spec.of(project);
        UpdateControl<ProjectResource> done = UpdateControl.noUpdate();
        if (context.isPrimaryResourceDeleted()) {
            all.remove(spec.id());
            Thread.startVirtualThread(() -> awaitSuccessor(spec, context.getPrimaryCache()));
        } else {
            all.add(spec.id());
        }
        boolean served =
                !context.isPrimaryResourceDeleted() && services.serves().test(spec.id());
        Keeper earlier = keepers.get(spec.id());
        boolean outdated = lost.remove(spec.id()) || !served;
        if (earlier != null && (outdated || !earlier.spec().uid().equals(spec.uid()))) {
            keepers.remove(spec.id());
            earlier.release();
        }
        if (!served) {
            return done;
        }
        try {
            return keepers.computeIfAbsent(spec.id(), _ -> new Keeper(services, project))
                    .attend(project)
                    .map(done::rescheduleAfter)
                    .orElse(done);
        } catch (RuntimeException e) {
            // A run reports its own failures; what arrives here is a failure to write to the Project.
            services.log()
                    .warn(
                            "cannot update the Project",
                            "project",
                            spec.id(),
                            "error",
                            StowageException.findingOf(e).message());
            requireNonNull(keepers.get(spec.id())).schedule.runNow();
            return done.rescheduleAfter(Duration.ofSeconds(5));
        }
    }

    /** The framework drops a Project that is created while the deletion of its namesake is being handled. */
    private void awaitSuccessor(Spec deleted, ResourceCache<ProjectResource> cache) {
        Optional<ProjectResource> successor;
        do {
            Parallel.sleep(500);
            successor = cache.get(new ResourceID(deleted.name(), deleted.namespace()))
                    .filter(_ -> !all.contains(deleted.id()));
            successor.ifPresent(wakeups::introduce);
        } while (successor.isPresent());
    }

    @Override
    public void sharesChanged() {
        keepers.keySet().stream().filter(services.serves().negate()).forEach(lost::add);
        all.forEach(wakeups::wake);
    }

    @Override
    public void pushed(List<String> sourceKeys) {
        keepers.forEach((id, keeper) -> {
            if (sourceKeys.contains(PushHook.keyOf(keeper.spec().url()))) {
                keeper.schedule.push();
                wakeups.wake(id);
            }
        });
    }
}
