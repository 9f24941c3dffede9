package dev.stowage.apply;

import dev.stowage.order.Graph;
import dev.stowage.order.Node;
import dev.stowage.plan.Plan;

/** Progress, sent from many threads. Texts are not yet redacted. */
public sealed interface Event {
    /** Something the run as a whole is doing or waiting for. */
    record Message(String text) implements Event {}

    /** The first write is about to be made. */
    record Begun(Plan plan, Graph graph) implements Event {}

    record Started(Node node) implements Event {}

    /** A step cannot finish yet. Sent again whenever the reason changes. */
    record Waiting(Node node, String reason) implements Event {}

    record Finished(Node node, Result result) implements Event {}
}
