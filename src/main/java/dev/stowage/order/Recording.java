package dev.stowage.order;

import dev.stowage.manifest.ObjectId;
import dev.stowage.plan.Change;
import dev.stowage.plan.UnitPlan;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A unit's namespace comes before its record, and its record before its first write, so a killed run orphans nothing. */
final class Recording {
    private Recording() {}

    static void add(Board board) {
        Graph graph = board.graph;
        Map<String, Node> namespaces = new HashMap<>();
        for (String name : board.plan.newNamespaces()) {
            Change.Write planned = board.applyOf(ObjectId.ofNamespace(name))
                    .map(apply -> ((Step.Apply) apply.node().step()).write())
                    .orElse(null);
            namespaces.put(name, graph.add(new Step.CreateNamespace(name, planned)));
        }
        for (UnitPlan unit : board.plan.units()) {
            Board.Stages stages = board.stagesOf(unit);
            Node first = stages.start();
            if (unit.updatesRecord() && !unit.operation().removesUnit()) {
                first = graph.add(new Step.Open(unit));
                graph.require(first, stages.start(), "what a unit owns is recorded before it is written");
                // Otherwise it is closed when the run ends.
                if (unit.prunes().isEmpty()
                        && unit.rendered().inputs().surroundings().lookups().isEmpty()) {
                    Node close = graph.add(new Step.Close(unit));
                    graph.require(stages.done(), close, "");
                    board.closings.put(unit.id(), close);
                }
            }
            for (Node namespace : board.plan
                    .namespacesOf(unit)
                    .map(namespaces::get)
                    .filter(Objects::nonNull)
                    .toList()) {
                graph.require(namespace, first, "the unit lives there");
            }
        }
        for (Board.Sending sending : board.sendings) {
            String name = sending.object().namespace();
            Optional.ofNullable(namespaces.get(name))
                    .or(() -> board.applyOf(ObjectId.ofNamespace(name))
                            .filter(Board.Sending::creates)
                            .map(Board.Sending::node))
                    .ifPresent(namespace -> graph.require(namespace, sending.node(), "it is in that namespace"));
            // Labels on a namespace decide what is admitted to it, and what is injected.
            board.applyOf(ObjectId.ofNamespace(name))
                    .filter(namespace -> !namespace.creates())
                    .ifPresent(namespace -> board.prefer(namespace.node(), sending.node(), "it is in that namespace"));
        }
    }
}
