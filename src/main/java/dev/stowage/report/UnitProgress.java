package dev.stowage.report;

import dev.stowage.apply.Result;
import dev.stowage.order.Node;
import dev.stowage.order.Step;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** How far one unit has come. */
final class UnitProgress {
    private static final int BAR = 16;
    /** In a log, a wait is worth a line once it has lasted this long. */
    private static final long LONG_WAIT = Duration.ofSeconds(2).toNanos();

    private record Running(long since, String reason) {}

    final String id;
    private final Set<Node> open = new LinkedHashSet<>();
    private final Map<Node, Running> running = new LinkedHashMap<>();
    private int total;
    private int failed;
    private int skipped;
    private String told = "";
    private long toldAt = System.nanoTime();

    UnitProgress(String id) {
        this.id = id;
    }

    void add(Node node) {
        open.add(node);
        total++;
    }

    void started(Node node) {
        running.put(node, new Running(System.nanoTime(), ""));
    }

    void waiting(Node node, String reason) {
        running.computeIfPresent(node, (_, step) -> new Running(step.since(), reason));
    }

    void finished(Node node, Result result) {
        open.remove(node);
        running.remove(node);
        failed += result instanceof Result.Failed ? 1 : 0;
        skipped += result instanceof Result.Skipped ? 1 : 0;
    }

    boolean isRunning(Node node) {
        return running.containsKey(node);
    }

    boolean isOver() {
        return open.isEmpty();
    }

    boolean hasFailed() {
        return failed + skipped > 0;
    }

    String bar() {
        int full = BAR * (total - open.size()) / total;
        return "━".repeat(full) + "·".repeat(BAR - full);
    }

    String state(Predicate<Node> runsAnywhere) {
        if (isOver()) {
            return failed > 0 ? "failed" : skipped > 0 ? "stopped by a failure elsewhere" : "done";
        }
        return oldestWait()
                .map(step -> describe(step) + " ("
                        + Duration.ofNanos(System.nanoTime() - step.getValue().since())
                                .toSeconds()
                        + "s)")
                .or(() -> running.keySet().stream().findFirst().map(UnitProgress::working))
                .or(() -> obstacle(runsAnywhere).map(node -> "waiting for " + node))
                .orElse("");
    }

    /** The oldest wait, if it has lasted and has not been told yet. */
    Optional<String> newLongWait() {
        long now = System.nanoTime();
        Optional<String> wait = oldestWait()
                .filter(step -> now - step.getValue().since() > LONG_WAIT && now - toldAt > LONG_WAIT)
                .map(UnitProgress::describe)
                .filter(text -> !text.equals(told));
        if (wait.isPresent()) {
            told = wait.get();
            toldAt = now;
        }
        return wait;
    }

    private Optional<Map.Entry<Node, Running>> oldestWait() {
        return running.entrySet().stream()
                .filter(step -> !step.getValue().reason().isEmpty())
                .findFirst();
    }

    private static String describe(Map.Entry<Node, Running> step) {
        return "waiting for " + step.getKey() + ": " + step.getValue().reason();
    }

    private static String working(Node node) {
        return (node.step() instanceof Step.Apply ? "applying " : "waiting for ") + node;
    }

    /** The nearest step in work that this unit's steps come after. */
    private Optional<Node> obstacle(Predicate<Node> runsAnywhere) {
        Set<Node> seen = new HashSet<>(open);
        Deque<Node> next = new ArrayDeque<>(open);
        while (!next.isEmpty()) {
            Node node = next.removeFirst();
            if (runsAnywhere.test(node)) {
                return Optional.of(node);
            }
            node.before().stream().map(Node.Edge::from).filter(seen::add).forEach(next::add);
        }
        return Optional.empty();
    }
}
