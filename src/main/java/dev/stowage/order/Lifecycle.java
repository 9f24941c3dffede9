package dev.stowage.order;

import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Hook;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.plan.Change;
import dev.stowage.plan.UnitPlan;
import java.util.List;
import java.util.Optional;

/** Within a unit: its record, then its CRDs, its hooks, its objects, and its hooks again, as Helm orders them. */
final class Lifecycle {
    private Lifecycle() {}

    static void add(Board board) {
        board.plan.units().forEach(unit -> add(board, unit));
    }

    private static void add(Board board, UnitPlan unit) {
        Graph graph = board.graph;
        String name = unit.id().name();
        Board.Stages stages = new Board.Stages(
                board.gate("the start of " + name),
                board.gate("the preparation of " + name),
                board.gate("the objects of " + name),
                board.gate("the unit " + name));
        board.stages.put(unit.id(), stages);
        graph.require(stages.start(), stages.prepared(), "");
        graph.require(stages.prepared(), stages.applied(), "");
        graph.require(stages.applied(), stages.done(), "");
        boolean removed = unit.operation().removesUnit();
        Optional<Node> before =
                removed ? Optional.empty() : hooks(board, unit, unit.operation().before());
        before.ifPresent(hooks -> {
            graph.require(stages.start(), hooks, "");
            graph.require(hooks, stages.prepared(), "hooks run before the unit's objects");
        });
        for (Change.Write write : unit.writes()) {
            Node apply = board.addApply(unit, write);
            boolean early = write.manifest().has(Hints.Flag.IN_CRDS_FOLDER);
            boolean foundation =
                    early || write.manifest().isCrd() || write.id().kind().equals(Kind.NAMESPACE);
            graph.require(foundation ? stages.start() : stages.prepared(), apply, "");
            graph.require(apply, stages.applied(), "");
            if (before.isPresent() && early) {
                board.prefer(apply, before.get(), "crds/ is applied before hooks run");
            } else if (before.isPresent() && foundation && write.live() != null) {
                board.prefer(before.get(), apply, "hooks run before the unit's objects");
            }
        }
        if (!removed) {
            hooks(board, unit, unit.operation().after()).ifPresent(hooks -> {
                graph.require(stages.applied(), hooks, "hooks run after the unit's objects");
                graph.require(hooks, stages.done(), "");
            });
        }
    }

    static Optional<Node> hooks(Board board, UnitPlan unit, Optional<Hook.Event> event) {
        List<Manifest> hooks = unit.hooksOf(event);
        if (hooks.isEmpty()) {
            return Optional.empty();
        }
        Node node = board.graph.add(new Step.RunHooks(unit, event.orElseThrow(), hooks));
        hooks.forEach(hook -> board.sendings.add(new Board.Sending(node, unit, hook, true)));
        return Optional.of(node);
    }
}
