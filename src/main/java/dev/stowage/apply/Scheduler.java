package dev.stowage.apply;

import static java.util.Objects.requireNonNull;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.StowageException;
import dev.stowage.order.Graph;
import dev.stowage.order.Node;
import dev.stowage.order.Step;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs each step as soon as its edges allow. A failure stops only what depends on it. */
final class Scheduler {
    private record Ended(Node node, Result result) {}

    private final Function<Node, Result> work;
    private final Consumer<Event> events;
    private final Map<Node, Result> results = new LinkedHashMap<>();
    private final Map<Node, Integer> waiting = new HashMap<>();
    private final Map<Node, Thread> running = new HashMap<>();
    private final BlockingQueue<Ended> ended = new LinkedBlockingQueue<>();

    Scheduler(Function<Node, Result> work, Consumer<Event> events) {
        this.work = work;
        this.events = events;
    }

    Map<Node, Result> run(Graph graph) {
        graph.nodes().forEach(node -> waiting.put(node, node.before().size()));
        try {
            graph.nodes().stream().filter(node -> node.before().isEmpty()).forEach(this::start);
            while (results.size() < graph.nodes().size()) {
                finish(ended.take());
            }
            return results;
        } catch (InterruptedException _) {
            throw StowageException.interrupted();
        } finally {
            running.values().forEach(Thread::interrupt);
        }
    }

    private void finish(Ended step) {
        running.remove(step.node());
        results.put(step.node(), step.result());
        if (!(step.node().step() instanceof Step.Gate)) {
            events.accept(new Event.Finished(step.node(), step.result()));
        }
        step.node().after().stream()
                .filter(next -> waiting.merge(next, -1, Integer::sum) == 0)
                .forEach(this::start);
    }

    private void start(Node node) {
        Optional<Node> obstacle = node.before().stream()
                .map(Node.Edge::from)
                .filter(earlier -> !requireNonNull(results.get(earlier)).succeeded())
                .findFirst();
        if (obstacle.isPresent()) {
            ended.add(new Ended(
                    node,
                    results.get(obstacle.get()) instanceof Result.Skipped skipped
                            ? skipped
                            : new Result.Skipped(obstacle.get())));
        } else if (node.step() instanceof Step.Gate) {
            ended.add(new Ended(node, new Result.Done()));
        } else {
            running.put(node, Thread.startVirtualThread(() -> ended.add(new Ended(node, attempt(node)))));
        }
    }

    private Result attempt(Node node) {
        try {
            events.accept(new Event.Started(node));
            return work.apply(node);
        } catch (RuntimeException | Error e) {
            // Whatever went wrong, the run must not wait for this step for ever.
            return new Result.Failed(
                    Finding.error("internal", node + ": " + e).remedy("This is a fault in Stowage; please report it."));
        }
    }
}
