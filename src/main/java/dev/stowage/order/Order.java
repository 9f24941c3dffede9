package dev.stowage.order;

import dev.stowage.manifest.Finding;
import dev.stowage.plan.Plan;
import dev.stowage.unit.Options;
import java.util.ArrayList;
import java.util.List;

/** The one graph of a plan; or, if its requirements contradict each other, a finding that shows how. */
public record Order(Graph graph, List<Finding> findings) {
    public static Order of(Plan plan) {
        if (!plan.writesAnything() && !plan.options().has(Options.Switch.WAIT)) {
            return new Order(new Graph(), List.of());
        }
        Board board = new Board(plan);
        Lifecycle.add(board);
        Recording.add(board);
        Kinds.add(board);
        Dependencies.add(board);
        Waits.add(board);
        Waves.add(board);
        References.add(board);
        Policies.add(board);
        List<Node.Edge> cycle = board.graph.cycle();
        if (!cycle.isEmpty()) {
            return new Order(new Graph(), List.of(explain(cycle)));
        }
        // From here on an edge between existing steps is added only if it closes no cycle.
        board.settlePreferences();
        Webhooks.add(board);
        Deletions.add(board, Narrowings.add(board));
        board.settlePreferences();
        return new Order(board.graph, List.of());
    }

    private static Finding explain(List<Node.Edge> cycle) {
        List<String> path = new ArrayList<>(List.of(cycle.getLast().from().toString()));
        cycle.forEach(edge ->
                path.add("waits for " + edge.from() + (edge.reason().isEmpty() ? "" : " (" + edge.reason() + ")")));
        return Finding.error("cycle", "these steps wait for each other")
                .evidence(path)
                .remedy("Remove one of the dependencies; most need not be stated.");
    }
}
