package dev.stowage.controller;

import dev.stowage.engine.Engine;
import dev.stowage.engine.Outcome;
import dev.stowage.engine.Proposal;
import dev.stowage.engine.Revisions;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.StowageException;
import dev.stowage.plan.Plan;
import dev.stowage.render.Rendered;
import dev.stowage.render.Rendering;
import dev.stowage.report.Report;
import dev.stowage.report.Reports;
import dev.stowage.source.Checkout;
import dev.stowage.source.Credential;
import dev.stowage.state.UnitRecord;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One run of the engine for a Project, from its source to its status. */
final class Attempt {
    /**
     * How it ended.
     *
     * @param restless whether it drew on anything that neither a poll of its source nor a watch of its objects shows
     */
    record Result(State state, String revision, Optional<Credential> credential, boolean restless) {}

    private final Services services;
    private final Tenant tenant;
    private final Spec spec;
    private final Reporter reporter;
    private final Set<UnitId> known;
    private Instant started = Instant.now();
    private String revision = "";

    Attempt(Services services, Tenant tenant, Reporter reporter) {
        this.services = services;
        this.tenant = tenant;
        this.spec = tenant.spec;
        this.reporter = reporter;
        known = Status.units(reporter.status());
    }

    Result apply() {
        Optional<Credential> credential = Optional.empty();
        try {
            credential = tenant.credential();
            Checkout checkout = tenant.fetch(credential);
            revision = checkout.revision();
            try (var turn = services.runs().take(spec.namespace())) {
                started = Instant.now();
                Outcome outcome = run(new Planning(services.settings(), spec, checkout, known), turn);
                return new Result(report(outcome), revision, credential, isRestless(outcome.plan()));
            }
        } catch (StowageException e) {
            State state = revision.isEmpty() ? State.SOURCE_UNAVAILABLE : State.of(e);
            fail(state, e.toFinding());
            return new Result(state, revision, credential, true);
        } catch (RuntimeException | StackOverflowError e) {
            fail(State.FAILED, StowageException.findingOf(e));
            return new Result(State.FAILED, revision, credential, true);
        }
    }

    /** Deletes the units that the status lists, as {@code stowage delete} does. Returns whether they are gone. */
    boolean uninstall() {
        try (var turn = services.runs().take(spec.namespace())) {
            List<UnitRecord> records = tenant.records(known);
            if (records.isEmpty()) {
                return true;
            }
            Outcome outcome = run(engine -> new Revisions(engine).delete(records), turn);
            if (outcome.exitCode() != 0) {
                State state = State.of(outcome, false);
                publish(state, status().ended(state, problems(outcome), ""));
            }
            return outcome.ran() && outcome.exitCode() == 0;
        } catch (StowageException e) {
            if (reporter.isNamespaceEnding(spec)) {
                services.log()
                        .warn("its namespace is being deleted, so its objects elsewhere stay", "project", spec.id());
                return true;
            }
            String otherwise = " To let the Project go and leave its objects, set spec.deletionPolicy to Orphan.";
            publish(
                    State.of(e),
                    status().ended(
                                    State.of(e),
                                    problems(e.toFinding().remedy((e.toFinding().remedy() + otherwise).strip())),
                                    ""));
            return false;
        }
    }

    private Outcome run(Function<Engine, Proposal> planner, Turns.Turn turn) {
        if (!services.serves().test(spec.id())) {
            throw new StowageException("another replica has taken the Project over", "");
        }
        try (Progress progress = new Progress(
                turn, doing -> reporter.publish(spec, status().in(State.PROGRESSING, tenant.redactor.redact(doing))))) {
            Engine engine = tenant.engine(progress);
            return spec.onlyPlans()
                    ? Outcome.of(planner.apply(engine))
                    : engine.apply(planner, _ -> services.serves().test(spec.id()));
        }
    }

    private State report(Outcome outcome) {
        Plan plan = outcome.plan();
        State state = State.of(outcome, spec.onlyPlans());
        if (state == State.APPLIED && !outcome.ran()) {
            return State.PROGRESSING; // Another replica took over before the first write.
        }
        if (outcome.ran() && plan.writes().anyMatch(write -> write.id().kind().equals(Kind.CRD))) {
            tenant.destination().kindsChanged();
        }
        Rendering rendering = plan.rendering();
        List<Unit> wanted = Stream.concat(rendering.units().stream().map(Rendered::unit), rendering.failed().stream())
                .toList();
        Set<UnitId> units = new HashSet<>(known);
        wanted.forEach(unit -> units.add(unit.id()));
        List<UnitRecord> records = tenant.records(units);
        Set<UnitId> suspended = wanted.stream()
                .filter(unit -> unit.is(Unit.Trait.SUSPENDED))
                .map(Unit::id)
                .collect(Collectors.toSet());
        watch(records.stream()
                .filter(record -> !suspended.contains(record.id()))
                .toList());

        int changes = Status.changes(plan).size();
        String success = spec.onlyPlans()
                ? "Planned " + shortRevision() + ": " + changes + (changes == 1 ? " change" : " changes") + " pending"
                : "Applied " + shortRevision();
        Status status = status().ended(state, problems(outcome), success).units(records, wanted);
        if (spec.onlyPlans()) {
            status.pending(plan);
        } else if (state == State.APPLIED) {
            status.json.put("revision", revision);
        }
        publish(state, changes == 0 && state.isReady() ? status.uneventful() : status);
        return state;
    }

    /** What was installed before is still looked after. */
    private void fail(State state, Finding finding) {
        publish(state, status().ended(state, problems(finding), ""));
        try {
            if (spec.onlyPlans() || !services.drift().isWatching(spec.id())) {
                watch(tenant.records(known));
            }
        } catch (StowageException _) {
            // The status already tells what is wrong.
        }
    }

    private void watch(List<UnitRecord> records) {
        services.drift().expect(tenant, spec.onlyPlans() || !services.serves().test(spec.id()) ? List.of() : records);
    }

    private boolean isRestless(Plan plan) {
        return spec.onlyPlans()
                || tenant.followedOtherSources()
                || plan.rendering().units().stream()
                        .anyMatch(unit -> unit.unit().definition() != null
                                || !unit.inputs().surroundings().lookups().isEmpty());
    }

    private Status status() {
        Status status = new Status(reporter.status(), spec, tenant::withoutCheckout);
        if (!revision.isEmpty()) {
            status.json.put("attemptedRevision", revision);
        }
        return status;
    }

    /** As a report has them, which is without secret values. */
    private List<Report.Problem> problems(Outcome outcome) {
        return outcome.findings().isEmpty()
                ? List.of()
                : Reports.of("apply", outcome, tenant.redactor, false).findings();
    }

    private List<Report.Problem> problems(Finding failure) {
        return Reports.of("apply", List.of(failure), tenant.redactor).findings();
    }

    private String shortRevision() {
        return revision.replaceFirst("^(\\w+:)?(.{12}).*", "$1$2");
    }

    private void publish(State state, Status status) {
        services.metrics().ran(state.reason, Duration.between(started, Instant.now()));
        reporter.publish(spec, status);
    }
}
