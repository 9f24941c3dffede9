package dev.stowage.order;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Steps, and which must finish before which. Only this package changes one. */
public final class Graph {
    private final List<Node> nodes = new ArrayList<>();

    public List<Node> nodes() {
        return Collections.unmodifiableList(nodes);
    }

    Node add(Step step) {
        nodes.add(new Node(step));
        return nodes.getLast();
    }

    void require(Node first, Node then, String reason) {
        then.before.add(new Node.Edge(first, reason));
        first.after.add(then);
    }

    /** Adds the edge unless it would close a cycle. */
    boolean prefer(Node first, Node then, String reason) {
        boolean possible = !leadsTo(then, first);
        if (possible) {
            require(first, then, reason);
        }
        return possible;
    }

    /** Searches from both ends in turn, so the cost is that of the smaller side. */
    static boolean leadsTo(Node start, Node goal) {
        Set<Node> ahead = new HashSet<>(List.of(start));
        Set<Node> behind = new HashSet<>(List.of(goal));
        Deque<Node> forward = new ArrayDeque<>(ahead);
        Deque<Node> backward = new ArrayDeque<>(behind);
        while (!forward.isEmpty() && !backward.isEmpty()) {
            if (behind.contains(forward.getFirst()) || ahead.contains(backward.getFirst())) {
                return true;
            }
            if (ahead.size() + forward.getFirst().after.size()
                    <= behind.size() + backward.getFirst().before.size()) {
                forward.removeFirst().after.stream().filter(ahead::add).forEach(forward::add);
            } else {
                backward.removeFirst().before.stream()
                        .map(Node.Edge::from)
                        .filter(behind::add)
                        .forEach(backward::add);
            }
        }
        return false;
    }

    /** A cycle, as edges of which each leads back from the one before; empty if there is none. */
    List<Node.Edge> cycle() {
        Map<Node, Integer> waiting = new LinkedHashMap<>();
        nodes.forEach(node -> waiting.put(node, node.before.size()));
        Deque<Node> free =
                nodes.stream().filter(node -> node.before.isEmpty()).collect(Collectors.toCollection(ArrayDeque::new));
        while (!free.isEmpty()) {
            Node node = free.pop();
            waiting.remove(node);
            node.after.stream()
                    .filter(next -> waiting.merge(next, -1, Integer::sum) == 0)
                    .forEach(free::add);
        }
        // Whatever still waits, waits for something that does too; walking back must come round.
        List<Node.Edge> path = new ArrayList<>();
        Map<Node, Integer> visited = new HashMap<>();
        for (Node node = waiting.keySet().stream().findFirst().orElse(null);
                node != null;
                node = path.getLast().from()) {
            Integer earlier = visited.putIfAbsent(node, path.size());
            if (earlier != null) {
                return path.subList(earlier, path.size());
            }
            path.add(node.before.stream()
                    .filter(edge -> waiting.containsKey(edge.from()))
                    .findFirst()
                    .orElseThrow());
        }
        return List.of();
    }
}
