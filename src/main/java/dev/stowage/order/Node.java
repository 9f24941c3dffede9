package dev.stowage.order;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A step in the graph. */
public final class Node {
    /** The reason is worded to follow "because". */
    public record Edge(Node from, String reason) {}

    private final Step step;
    final List<Edge> before = new ArrayList<>();
    final List<Node> after = new ArrayList<>();

    Node(Step step) {
        this.step = step;
    }

    public Step step() {
        return step;
    }

    /** What it waits for. */
    public List<Edge> before() {
        return Collections.unmodifiableList(before);
    }

    /** What waits for it, once for each edge. */
    public List<Node> after() {
        return Collections.unmodifiableList(after);
    }

    @Override
    public String toString() {
        return step.describe();
    }
}
