package dev.stowage.engine;

import dev.stowage.cluster.Cluster;
import dev.stowage.guard.Guard;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Suggestions;
import dev.stowage.order.Order;
import dev.stowage.plan.Plan;
import dev.stowage.plan.Planner;
import dev.stowage.plan.UnitPlan;
import dev.stowage.read.Arguments;
import dev.stowage.read.ReadContext;
import dev.stowage.read.Readers;
import dev.stowage.render.Rendered;
import dev.stowage.render.Renderer;
import dev.stowage.render.Rendering;
import dev.stowage.unit.Options;
import dev.stowage.unit.Project;
import dev.stowage.unit.UnitId;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads, renders, plans and applies. It never prints. An instance serves one run; bad input throws {@link StowageException}. */
public final class Engine {
    private final Setup setup;
    private final Queue<Finding> readersFindings;
    private final ReadContext context;

    public Engine(Setup setup) {
        this(setup, new ConcurrentLinkedQueue<>());
    }

    private Engine(Setup setup, Queue<Finding> readersFindings) {
        this.setup = setup;
        this.readersFindings = readersFindings;
        context = new ReadContext(
                setup.programs(),
                setup.sources(),
                setup.target(),
                setup.redactor(),
                readersFindings::add,
                setup.variant(),
                setup.arguments(),
                setup.options().crds() == Options.Crds.ONLY);
    }

    public Setup setup() {
        return setup;
    }

    public Project read(Arguments arguments) {
        return new Readers(Formats.readers(), context).read(arguments);
    }

    /** Needs no cluster, but uses the target's if there is one. */
    public Rendering render(Project project) {
        requirePinnedCluster(project);
        Rendering rendering = new Renderer(
                        setup.programs(), setup.target(), setup.options(), setup.redactor(), Formats.expanders(context))
                .render(project);
        List<Finding> findings = Stream.concat(readersFindings.stream(), rendering.findings().stream())
                .distinct()
                .toList();
        List<String> names = Stream.concat(rendering.units().stream().map(Rendered::unit), rendering.failed().stream())
                .flatMap(unit -> Stream.of(unit.name(), unit.id().toString()))
                .toList();
        for (String wanted : setup.options().only()) {
            if (!names.contains(wanted) && findings.stream().noneMatch(Finding::blocks)) {
                throw new StowageException(
                        "the project has no unit named " + wanted,
                        Suggestions.didYouMean(wanted, names) + "Correct --only.");
            }
        }
        return new Rendering(
                project, rendering.units(), rendering.failed(), rendering.unlisted(), rendering.apis(), findings);
    }

    /** Writes nothing. */
    public Proposal plan(Rendering rendering) {
        return plan(rendering, Map.of());
    }

    Proposal plan(Rendering rendering, Map<UnitId, UnitPlan.Operation> asked) {
        Plan plan = new Planner(setup.target(), setup.options(), setup.redactor()).plan(rendering, asked);
        Order order = Order.of(plan);
        List<Finding> earlier = Stream.concat(rendering.findings().stream(), order.findings().stream())
                .toList();
        return new Proposal(
                plan, order.graph(), Guard.judge(plan, setup.target().cluster(), Formats.deployers(context), earlier));
    }

    public Outcome apply(Project project) {
        return apply(engine -> engine.plan(engine.render(project)), _ -> true);
    }

    /**
     * Plans, and unless a rule refuses or {@code approve} declines, applies. If another run got in between, both are
     * asked again.
     */
    public Outcome apply(Function<Engine, Proposal> planner, Predicate<Proposal> approve) {
        return new Run(this, planner, approve).toEnd();
    }

    /** The same run, with nothing remembered of the cluster. */
    public Engine refreshed() {
        return new Engine(setup.with(setup.target().refreshed()), readersFindings);
    }

    private void requirePinnedCluster(Project project) {
        if (project.cluster().isEmpty() || setup.target().isRehearsal()) {
            return;
        }
        Cluster cluster = setup.target().cluster();
        String pin = project.cluster().replaceFirst("/$", "");
        if (!pin.equals(cluster.context())
                && !pin.equals(cluster.server())
                && !(pin.matches("[-0-9a-f]{36}") && pin.equals(cluster.uid()))) {
            throw new WrongCluster(project, cluster);
        }
    }
}
