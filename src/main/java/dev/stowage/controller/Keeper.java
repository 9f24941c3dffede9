package dev.stowage.controller;

import dev.stowage.cluster.Request;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.StowageException;
import dev.stowage.source.Credential;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** Keeps one Project applied, and remembers just enough to do nothing when nothing has changed. One thread at a time. */
final class Keeper {
    private static final String FINALIZER = "stowage.dev/delete-objects";

    final Schedule schedule = new Schedule();
    private final Services services;
    private final Reporter reporter;
    private volatile Spec spec;
    private String revision = "";
    private Optional<Credential> credential = Optional.empty();

    Keeper(Services services, ProjectResource project) {
        this.services = services;
        spec = Spec.of(project);
        reporter = new Reporter(services, project.getStatus());
    }

    Spec spec() {
        return spec;
    }

    /** Returns when to come back, unless only a change to the Project can matter. */
    Optional<Duration> attend(ProjectResource project) {
        Spec current = Spec.of(project);
        if (!current.equals(spec)) {
            spec = current;
            schedule.runNow();
        }
        if (project.isMarkedForDeletion()) {
            services.drift().forget(spec.id());
            boolean gone = !project.hasFinalizer(FINALIZER) || !spec.deletesObjects() || uninstall();
            if (gone) {
                setFinalizer(project, false);
            }
            return gone || spec.isSuspended() ? Optional.empty() : Optional.of(Duration.ofSeconds(15));
        }
        setFinalizer(project, spec.deletesObjects());
        if (spec.isSuspended()) {
            suspend();
            return Optional.empty();
        }
        Set<Drift.Found> drifted = services.drift().take(spec.id());
        if (!drifted.isEmpty() && !spec.onlyPlans()) {
            mend(drifted);
        }
        if (schedule.isRunDue() || schedule.isPollDue()) {
            boolean due = schedule.isRunDue();
            Instant notBefore = schedule.look(spec);
            if (due || hasMoved(notBefore)) {
                run(notBefore);
            }
        }
        return Optional.of(schedule.untilNext());
    }

    /** Only a run can bring a CRD back, and its objects need it first. If that is refused, the rest is still repaired. */
    private void mend(Set<Drift.Found> drifted) {
        Repair repair = new Repair(services, spec, reporter);
        if (drifted.stream().noneMatch(Drift.Found::needsSource)) {
            if (!repair.succeeds()) {
                schedule.runNow();
            }
        } else if (!run(schedule.look(spec)).isReady()) {
            var _ = repair.succeeds();
        }
    }

    private void suspend() {
        services.drift().forget(spec.id());
        reporter.publish(spec, new Status(reporter.status(), spec, text -> text).in(State.SUSPENDED, "Suspended"));
    }

    /** Asks nothing of the cluster. A failure is left for a run to report, which reads the Secret afresh. */
    private boolean hasMoved(Instant notBefore) {
        try (Tenant tenant = new Tenant(services, spec, notBefore)) {
            return !tenant.fetch(credential).revision().equals(revision);
        } catch (StowageException _) {
            return true;
        }
    }

    private State run(Instant notBefore) {
        try (Tenant tenant = new Tenant(services, spec, notBefore)) {
            Attempt.Result result = new Attempt(services, tenant, reporter).apply();
            revision = result.revision();
            credential = result.credential();
            if (result.state().isReady()) {
                schedule.succeeded(result.restless());
            } else {
                schedule.failed();
            }
            return result.state();
        }
    }

    private boolean uninstall() {
        if (spec.isSuspended()) {
            suspend();
            return false;
        }
        try (Tenant tenant = new Tenant(services, spec, Instant.now())) {
            return spec.onlyPlans() || new Attempt(services, tenant, reporter).uninstall();
        }
    }

    private void setFinalizer(ProjectResource project, boolean wanted) {
        if (project.hasFinalizer(FINALIZER) == wanted) {
            return;
        }
        // The cached Project may be older than its status, and other finalizers must not be lost.
        services.own().find(Request.get(spec.apiPath()).metadataOnly()).ifPresent(live -> {
            Set<String> finalizers = new LinkedHashSet<>(Json.texts(live, "metadata", "finalizers"));
            if (Json.text(live, "metadata", "uid").equals(spec.uid())
                    && (wanted ? finalizers.add(FINALIZER) : finalizers.remove(FINALIZER))) {
                ObjectNode patch = Json.object();
                patch.putObject("metadata")
                        .put("resourceVersion", Json.text(live, "metadata", "resourceVersion"))
                        .set("finalizers", Json.array(finalizers));
                services.own().find(Request.mergePatch(spec.apiPath(), patch).metadataOnly());
            }
        });
    }

    /** This replica no longer serves the Project. */
    void release() {
        services.drift().forget(spec.id());
        services.destinations().release(spec);
        services.metrics().forget(spec);
    }
}
