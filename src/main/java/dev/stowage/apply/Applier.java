package dev.stowage.apply;

import static java.util.Objects.requireNonNull;

import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.crd.CrdRemoval;
import dev.stowage.crd.Narrowing;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Hook;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.StowageException;
import dev.stowage.order.Graph;
import dev.stowage.order.Node;
import dev.stowage.order.Step;
import dev.stowage.plan.Change;
import dev.stowage.plan.Plan;
import dev.stowage.plan.UnitPlan;
import dev.stowage.programs.Parallel;
import dev.stowage.render.BuiltIn;
import dev.stowage.state.Stamp;
import dev.stowage.unit.Options;
import dev.stowage.unit.UnitId;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Carries out one plan. */
public final class Applier {
    /** How each step ended, and what there is to say beyond the plan's own findings. */
    public record Report(Map<Node, Result> results, List<Finding> findings) {}

    /**
     * What a run needs besides its plan.
     *
     * @param throwaway whether the cluster ends with the run
     * @param pods false if none will run, or none is to be awaited
     * @param backups where objects are saved before an allowed loss
     */
    public record Means(
            Cluster cluster, boolean throwaway, boolean pods, Supplier<Path> backups, Consumer<Event> events) {}

    private final Plan plan;
    private final Means means;
    private final Waiter waiter = new Waiter();
    private final Served served;
    private final Writer writer;
    private final Hooks hooks;
    private final Map<UnitId, Recorder> recorders = new HashMap<>();
    private final Queue<Finding> findings = new ConcurrentLinkedQueue<>();

    public Applier(Plan plan, Means means) {
        this.plan = plan;
        this.means = means;
        served = new Served(plan.apis(), means.cluster());
        writer = new Writer(plan, waiter, served);
        hooks = new Hooks(plan, writer, waiter, served);
        Cluster patient = means.cluster().patient(plan.options().timeout());
        plan.units()
                .forEach(unit -> recorders.put(unit.id(), new Recorder(unit, plan.options(), patient, findings::add)));
    }

    public Report apply(Graph graph) {
        means.events().accept(new Event.Begun(plan, graph));
        Map<Node, Result> results = new Scheduler(this::attempt, means.events()).run(graph);
        Set<UnitId> broken = unitsWith(
                results,
                (step, result) ->
                        !result.succeeded() && !(step instanceof Step.Delete) && !(step instanceof Step.Close));
        Set<UnitId> unfinished = unitsWith(results, (_, result) -> !result.succeeded());
        Set<UnitId> failed = unitsWith(results, (_, result) -> result instanceof Result.Failed);
        Parallel.each(plan.units().stream().filter(UnitPlan::writesAnything).toList(), Cluster.WIDTH, unit -> {
            try {
                Recorder recorder = recorderOf(unit);
                if (recorder.isOpen()) {
                    recorder.close(!broken.contains(unit.id()));
                } else if (unit.operation().removesUnit() && !unfinished.contains(unit.id())) {
                    recorder.remove();
                }
                if (failed.contains(unit.id())) {
                    hooks.run(task(unit, _ -> {}), unit, unit.hooksOf(Optional.of(Hook.Event.FAILURE)), means.pods());
                }
            } catch (StowageException e) {
                findings.add(e.toFinding().in(unit.id().name()));
            }
        });
        if (!means.throwaway()) {
            writer.letServerCatchUp(means.cluster());
        }
        return new Report(results, List.copyOf(findings));
    }

    private static Set<UnitId> unitsWith(Map<Node, Result> results, BiPredicate<Step, Result> test) {
        Set<UnitId> units = new HashSet<>();
        results.forEach((node, result) -> {
            if (node.step() instanceof Step.OfUnit step && test.test(step, result)) {
                units.add(step.unit().id());
            }
        });
        return units;
    }

    private Result attempt(Node node) {
        AtomicReference<String> last = new AtomicReference<>("");
        Consumer<String> waiting = reason -> {
            if (!reason.equals(last.getAndSet(reason))) {
                means.events().accept(new Event.Waiting(node, reason));
            }
        };
        try {
            if (node.step() instanceof Step.CreateNamespace namespace) {
                createNamespace(
                        means.cluster().patient(plan.options().timeout()), namespace.name(), namespace.planned());
            }
            return node.step() instanceof Step.OfUnit step ? run(step, task(step.unit(), waiting)) : new Result.Done();
        } catch (StowageException e) {
            Finding finding = placed(e.toFinding(), node.step());
            findings.add(finding);
            return new Result.Failed(finding);
        }
    }

    /** Also makes the namespace of the Lease, before there is a run. */
    public static void createNamespace(Cluster cluster, String name, Change.@Nullable Write planned) {
        ObjectNode bare = Json.object().put("apiVersion", "v1").put("kind", "Namespace");
        bare.putObject("metadata").put("name", name);
        String path = Resource.NAMESPACES.path("", name);
        cluster.send((planned == null
                        ? Request.apply(path, bare, Stamp.MANAGER + "-namespace")
                        : Request.apply(path, planned.manifest().body(), planned.manager()))
                .metadataOnly());
    }

    private Result run(Step.OfUnit step, Task task) {
        Recorder recorder = recorderOf(step.unit());
        switch (step) {
            case Step.Open _ -> recorder.open();
            case Step.Close _ -> recorder.close(true);
            case Step.Apply(UnitPlan _, Change.Write write) -> {
                if (!means.pods() && !served.isPlanned(write.id().kind())) {
                    return withoutOperator(task, write, recorder);
                }
                JsonNode metadata = writer.write(task, write);
                if (write.narrowing() == null) {
                    recorder.written(write, metadata);
                }
            }
            case Step.AwaitReady(UnitPlan _, ObjectId id, Hints.HealthCheck health) -> {
                if (!means.pods() && !id.kind().equals(Kind.CRD)) {
                    return new Result.Assumed();
                }
                waiter.untilReady(task, served.await(task, id.kind(), ""), id, live -> Readiness.of(live, health));
            }
            case Step.RunHooks run -> {
                return hooks.run(
                        task,
                        run.unit(),
                        run.hooks().stream()
                                .filter(hook -> means.pods() || served.isPlanned(hook.kind()))
                                .toList(),
                        means.pods());
            }
            case Step.Narrow(UnitPlan unit, Change.Write write, Narrowing narrowing) ->
                narrowing.finish(
                        task.cluster(),
                        crd -> recorder.written(write, writer.apply(task, crd, write.manager())),
                        finding -> plan.options()
                                .allows(
                                        finding.in(unit.id().name()),
                                        unit.unit().allow()),
                        means.backups().get(),
                        task.waiting(),
                        note -> findings.add(note.in(unit.id().name())));
            case Step.Delete(UnitPlan _, Change.Prune prune) -> {
                delete(task, step.unit(), prune);
                recorder.deleted(prune);
            }
        }
        return new Result.Done();
    }

    /** With no pod awaited, nothing may come to define its kind. It stays pending for a later run. */
    private Result withoutOperator(Task task, Change.Write write, Recorder recorder) {
        try {
            recorder.written(write, writer.write(new Task(task.cluster(), Duration.ZERO, _ -> {}), write));
            return new Result.Done();
        } catch (StepFailure _) {
            findings.add(Finding.warning(
                            "unknown-kind", "was not applied: its kind is defined by a pod, and none was awaited")
                    .about(write.manifest()));
            return new Result.Assumed();
        }
    }

    private void delete(Task task, UnitPlan unit, Change.Prune prune) {
        ObjectId id = prune.id();
        if (id.kind().equals(Kind.CRD)) {
            // An object may have been created since the plan was judged.
            task.cluster().find(Resource.CRDS, id).stream()
                    .flatMap(live -> CrdRemoval.check(task.cluster(), new Crd(live), plan.pruned()).stream())
                    .filter(finding -> finding.blocks()
                            && !plan.options().allows(finding, unit.unit().allow()))
                    .forEach(finding -> {
                        throw new StepFailure(finding.as(Finding.Severity.ERROR));
                    });
        }
        Resource resource = plan.apis().find(id.kind()).orElse(prune.resource());
        boolean awaited = id.kind().equals(Kind.CRD)
                || (means.pods()
                        && (!BuiltIn.isGroup(id.kind().group())
                                || plan.options().has(Options.Switch.WAIT)));
        if (writer.delete(task, resource, id, prune.entry().uid()) && awaited) {
            waiter.untilGone(task, resource, id, prune.entry().uid());
        }
    }

    private static Finding placed(Finding finding, Step step) {
        Finding placed = switch (step) {
            case Step.Apply apply -> finding.about(apply.write().manifest());
            case Step.Narrow narrow -> finding.about(narrow.write().manifest());
            case Step.Delete delete -> finding.about(delete.prune().id());
            default -> finding;
        };
        return step instanceof Step.OfUnit own ? placed.in(own.unit().id().name()) : placed;
    }

    private Task task(UnitPlan unit, Consumer<String> waiting) {
        Duration timeout = plan.options().timeoutOf(unit.unit());
        return new Task(means.cluster().as(unit.unit().user()).patient(timeout), timeout, waiting);
    }

    private Recorder recorderOf(UnitPlan unit) {
        return requireNonNull(recorders.get(unit.id()));
    }
}
