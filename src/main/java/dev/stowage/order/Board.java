package dev.stowage.order;

import static java.util.Objects.requireNonNull;

import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.plan.Change;
import dev.stowage.plan.Plan;
import dev.stowage.plan.UnitPlan;
import dev.stowage.plan.Workloads;
import dev.stowage.programs.Lazy;
import dev.stowage.render.BuiltIn;
import dev.stowage.render.Item;
import dev.stowage.state.Entry;
import dev.stowage.unit.UnitId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The graph while it is being built, with the indexes that the rules share. */
final class Board {
    /**
     * The fixed points of one unit.
     *
     * @param start its record is open, and the units it depends on are there
     * @param prepared its hooks have cleared the way for its objects
     * @param done its objects are applied, its hooks have run, and whatever it must wait for is ready
     */
    record Stages(Node start, Node prepared, Node applied, Node done) {}

    /** A step that sends an object to the server: an apply, or one of a run of hooks. */
    record Sending(Node node, UnitPlan unit, Manifest object, boolean creates) {}

    final Plan plan;
    final Graph graph = new Graph();
    final List<Sending> sendings = new ArrayList<>();
    final Map<UnitId, Stages> stages = new LinkedHashMap<>();
    final Map<UnitId, Node> closings = new HashMap<>();
    private final Map<ObjectId, Sending> applies = new HashMap<>();
    private final Map<ObjectId, Node> waits = new HashMap<>();
    private final List<Runnable> preferences = new ArrayList<>();
    private final Lazy<Map<ObjectId, Item>> items;

    Board(Plan plan) {
        this.plan = plan;
        this.items = new Lazy<>(() -> plan.rendering().units().stream()
                .flatMap(unit -> unit.items().stream())
                .collect(Collectors.toMap(Item::id, item -> item, (first, _) -> first)));
    }

    Node gate(String description) {
        return graph.add(new Step.Gate(description));
    }

    Node addApply(UnitPlan unit, Change.Write write) {
        Sending sending = new Sending(
                graph.add(new Step.Apply(unit, write)), unit, write.manifest(), write.action() == Change.Action.CREATE);
        sendings.add(sending);
        applies.putIfAbsent(write.id(), sending);
        return sending.node();
    }

    Stages stagesOf(UnitPlan unit) {
        return requireNonNull(stages.get(unit.id()));
    }

    Optional<Sending> applyOf(ObjectId id) {
        return Optional.ofNullable(applies.get(id));
    }

    /** The applies, without hooks, of the kinds that pass the test. */
    List<Sending> applies(Predicate<Kind> kinds) {
        return sendings.stream()
                .filter(sending -> !sending.object().isHook()
                        && kinds.test(sending.object().kind()))
                .toList();
    }

    /** An object of the project, whether or not this run writes it. */
    Optional<Manifest> defined(ObjectId id) {
        return Optional.ofNullable(items.get().get(id)).map(Item::manifest);
    }

    /** The step that waits for an object, made on first use: nothing is awaited unless something needs it. */
    Node ready(UnitPlan unit, ObjectId id) {
        return waits.computeIfAbsent(id, _ -> {
            Optional<Sending> apply = applyOf(id);
            Optional<Manifest> object = BuiltIn.isGroup(id.kind().group()) ? apply.map(Sending::object) : defined(id);
            Node node = graph.add(new Step.AwaitReady(
                    apply.map(Sending::unit).orElse(unit),
                    id,
                    object.map(found -> found.hints().health()).orElse(null)));
            apply.ifPresent(sending -> graph.require(sending.node(), node, "it must exist first"));
            return node;
        });
    }

    Node ready(Sending apply) {
        return ready(apply.unit(), apply.object().id());
    }

    /** The unit's objects that can be anything but ready once they exist. */
    static Stream<Entry> awaitable(UnitPlan unit) {
        return unit.changes().stream()
                .map(Change::entry)
                .filter(entry -> entry.role() == Entry.Role.OWNED
                        && !entry.flags().contains(Hints.Flag.NO_WAIT)
                        && Workloads.reportsReadiness(entry.id().kind()));
    }

    /** Adds the edge once all required ones are in, unless it would then close a cycle. */
    void prefer(Node first, Node then, String reason) {
        preferences.add(() -> graph.prefer(first, then, reason));
    }

    void settlePreferences() {
        preferences.forEach(Runnable::run);
        preferences.clear();
    }
}
