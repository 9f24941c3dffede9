package dev.stowage.report;

import dev.stowage.order.Graph;
import dev.stowage.order.Node;
import dev.stowage.order.Step;
import dev.stowage.unit.UnitId;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Condenses the graph of steps into the edges between units, with the reasons for each. */
public final class UnitOrder {
    private record Cause(UnitId unit, String because) {}

    private record Pair(UnitId first, UnitId then) {}

    /** For each step that belongs to no unit: the units behind it, each with one of its steps. */
    private final Map<Node, Map<Cause, Node>> behind = new HashMap<>();

    private UnitOrder() {}

    public static List<Report.Edge> of(Graph graph) {
        UnitOrder order = new UnitOrder();
        Map<Pair, Map<String, Report.Reason>> edges = new LinkedHashMap<>();
        for (Node node : graph.nodes()) {
            if (node.step() instanceof Step.OfUnit own && !(own instanceof Step.Close)) {
                order.causes(node).forEach((cause, first) -> {
                    if (!cause.unit().equals(own.unit().id())) {
                        edges.computeIfAbsent(new Pair(cause.unit(), own.unit().id()), _ -> new LinkedHashMap<>())
                                .merge(
                                        cause.because(),
                                        new Report.Reason(cause.because(), node.toString(), first.toString(), 1),
                                        UnitOrder::oneMore);
                    }
                });
            }
        }
        return edges.entrySet().stream()
                .map(edge -> new Report.Edge(
                        edge.getKey().first().toString(),
                        edge.getKey().then().toString(),
                        List.copyOf(edge.getValue().values())))
                .toList();
    }

    private static Report.Reason oneMore(Report.Reason known, Report.Reason more) {
        return new Report.Reason(known.because(), known.step(), known.waitsFor(), known.count() + more.count());
    }

    /** Of the reasons along a path, the one nearest to the waiting step counts. */
    private Map<Cause, Node> causes(Node node) {
        Map<Cause, Node> causes = new LinkedHashMap<>();
        for (Node.Edge edge : node.before()) {
            if (edge.from().step() instanceof Step.OfUnit step) {
                causes.putIfAbsent(new Cause(step.unit().id(), edge.reason()), edge.from());
            } else {
                behind(edge.from())
                        .forEach((cause, first) -> causes.putIfAbsent(
                                edge.reason().isEmpty() ? cause : new Cause(cause.unit(), edge.reason()), first));
            }
        }
        return causes;
    }

    private Map<Cause, Node> behind(Node gate) {
        Map<Cause, Node> known = behind.get(gate);
        if (known == null) {
            known = causes(gate);
            behind.put(gate, known);
        }
        return known;
    }
}
