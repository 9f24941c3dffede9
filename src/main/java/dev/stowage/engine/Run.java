package dev.stowage.engine;

import dev.stowage.apply.Applier;
import dev.stowage.apply.Event;
import dev.stowage.apply.Result;
import dev.stowage.cluster.Cluster;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.ObjectId;
import dev.stowage.plan.Plan;
import dev.stowage.plan.UnitPlan;
import dev.stowage.state.Lease;
import dev.stowage.state.Records;
import dev.stowage.unit.Options;
import dev.stowage.unit.Project;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One run that writes: it plans without a lock, takes the Lease only if there is work, and checks that the plan still holds. */
record Run(Engine engine, Function<Engine, Proposal> planner, Predicate<Proposal> approve) {
    Outcome toEnd() {
        Proposal proposal = planner.apply(engine);
        if (proposal.isBlocked() || !approve.test(proposal)) {
            return Outcome.of(proposal);
        }
        Cluster cluster = engine.setup().target().cluster();
        return proposal.plan().writesAnything()
                ? locked(proposal, cluster, leases(proposal.plan()), false)
                : carryOut(proposal, cluster);
    }

    /** Takes the remaining Leases one by one, and holds them until the run has ended. */
    private Outcome locked(Proposal proposal, Cluster cluster, List<Lease.Name> names, boolean waited) {
        if (names.isEmpty()) {
            return current(proposal, cluster, waited);
        }
        Setup setup = engine.setup();
        Lease.Name name = names.getFirst();
        Cluster patient = setup.target().cluster().patient(setup.options().timeout());
        if (proposal.plan().namespaces().isAbsent(name.home())) {
            ObjectId home = ObjectId.ofNamespace(name.home());
            Applier.createNamespace(
                    patient,
                    name.home(),
                    proposal.plan()
                            .writes()
                            .filter(write -> write.id().equals(home))
                            .findFirst()
                            .orElse(null));
        }
        try (Lease lease = Lease.acquire(
                patient,
                name,
                setup.options().timeout(),
                holder -> setup.events()
                        .accept(new Event.Message("Waiting for " + holder + ", who is changing " + name.project())))) {
            return locked(
                    proposal, cluster.fenced(lease::check), names.subList(1, names.size()), waited || lease.waited());
        }
    }

    private Outcome current(Proposal first, Cluster cluster, boolean waited) {
        List<UnitPlan> units = first.plan().units();
        Set<String> seen = units.stream()
                .map(unit -> unit.rendered().past().version())
                .filter(version -> !version.isEmpty())
                .collect(Collectors.toSet());
        Proposal proposal = first;
        if (waited
                || !seen.equals(new Records(cluster)
                        .versions(units.stream().map(UnitPlan::id).toList()))) {
            proposal = planner.apply(engine.refreshed());
            if (proposal.isBlocked() || !approve.test(proposal)) {
                return Outcome.of(proposal);
            }
        }
        Outcome outcome = carryOut(proposal, cluster);
        return outcome.exitCode() != 0 && engine.setup().options().has(Options.Switch.ROLLBACK_ON_FAILURE)
                ? undo(outcome, cluster)
                : outcome;
    }

    private Outcome undo(Outcome failed, Cluster cluster) {
        Optional<Proposal> undoing = new Revisions(engine.refreshed()).undo(failed);
        if (undoing.isEmpty()) {
            return failed;
        }
        Outcome undone = undoing.get().isBlocked() ? Outcome.of(undoing.get()) : carryOut(undoing.get(), cluster);
        List<Finding> told = undone.exitCode() != 0
                ? List.of(Finding.error("rollback", "the failed run could not be undone"))
                : undone.plan().units().stream()
                        .map(unit -> Finding.note(
                                        "rollback",
                                        unit.operation().removesUnit()
                                                ? "what the failed install created was deleted"
                                                : "was rolled back")
                                .in(unit.id().name()))
                        .toList();
        return failed.with(undone.findings()).with(told);
    }

    private Outcome carryOut(Proposal proposal, Cluster cluster) {
        Setup setup = engine.setup();
        if (proposal.graph().nodes().isEmpty()) {
            return new Outcome(proposal, true, Map.of(), proposal.findings());
        }
        boolean pods = !setup.target().isRehearsal() && !setup.options().has(Options.Switch.NO_WAIT);
        Applier.Means means = new Applier.Means(
                cluster,
                setup.target().isRehearsal(),
                pods,
                () -> Backups.folder(setup.programs().workspace()),
                setup.events());
        Applier.Report report = new Applier(proposal.plan(), means).apply(proposal.graph());
        List<Finding> failures = report.results().values().stream()
                .filter(Result.Failed.class::isInstance)
                .map(result -> ((Result.Failed) result).finding())
                .toList();
        return new Outcome(proposal, true, report.results(), proposal.findings())
                .with(report.findings())
                .with(failures);
    }

    /** The project's own, and that of any project a unit is leaving; in one order, so that two runs cannot deadlock. */
    private static List<Lease.Name> leases(Plan plan) {
        Project project = plan.project();
        // With CRDs only, creating the project's namespace is left to its deployer.
        boolean homeless =
                plan.namespaces().isAbsent(project.home()) && plan.options().crds() == Options.Crds.ONLY;
        Stream<Lease.Name> earlier = plan.units().stream()
                .filter(UnitPlan::updatesRecord)
                .map(unit -> unit.rendered().past().record())
                .filter(Objects::nonNull)
                .map(record -> new Lease.Name(
                        record.placement().home(), record.placement().project()));
        return Stream.concat(Stream.of(new Lease.Name(homeless ? "default" : project.home(), project.id())), earlier)
                .distinct()
                .sorted(Comparator.comparing(Lease.Name::home).thenComparing(Lease.Name::project))
                .toList();
    }
}
