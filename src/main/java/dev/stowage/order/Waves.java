package dev.stowage.order;

import dev.stowage.manifest.Kind;
import dev.stowage.manifest.ObjectId;
import dev.stowage.plan.Change;
import dev.stowage.plan.UnitPlan;
import dev.stowage.render.Rendered;
import dev.stowage.state.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Within a unit, an object waits until those of lower waves are ready. */
final class Waves {
    private Waves() {}

    static void add(Board board) {
        for (UnitPlan unit : board.plan.units()) {
            boolean fresh = unit.rendered().novelty() == Rendered.Novelty.NEW;
            TreeMap<Integer, List<Change>> waves = new TreeMap<>();
            for (Change change : unit.writes().isEmpty() ? List.<Change>of() : unit.changes()) {
                if (change instanceof Change.Write write) {
                    waves.computeIfAbsent(write.manifest().hints().wave(), _ -> new ArrayList<>())
                            .add(change);
                } else if (fresh
                        && change instanceof Change.Unchanged same
                        && !same.item().isCrd()) {
                    waves.computeIfAbsent(same.item().manifest().hints().wave(), _ -> new ArrayList<>())
                            .add(change);
                }
            }
            while (!waves.isEmpty()
                    && waves.lastEntry().getValue().stream().noneMatch(Change.Write.class::isInstance)) {
                waves.pollLastEntry();
            }
            if (waves.size() > 1) {
                add(board, unit, waves);
            }
        }
    }

    private static void add(Board board, UnitPlan unit, NavigableMap<Integer, List<Change>> waves) {
        // A claim may bind only once its pod exists.
        Set<ObjectId> awaitable = Board.awaitable(unit)
                .map(Entry::id)
                .filter(id -> !id.kind().equals(Kind.CLAIM))
                .collect(Collectors.toSet());
        Node previous = board.stagesOf(unit).start();
        for (Map.Entry<Integer, List<Change>> wave : waves.entrySet()) {
            boolean last = wave.getKey().equals(waves.lastKey());
            Node finished =
                    board.gate("wave " + wave.getKey() + " of " + unit.id().name());
            board.graph.require(previous, finished, "");
            for (Change change : wave.getValue()) {
                Optional<Node> apply = board.applyOf(change.id())
                        .filter(_ -> change instanceof Change.Write)
                        .map(Board.Sending::node);
                if (apply.isPresent()) {
                    // A preference, so that a CRD or Namespace in too late a wave still comes before its users.
                    board.prefer(previous, apply.get(), "it is in a later wave");
                    board.graph.require(apply.get(), finished, "");
                }
                if (!last && awaitable.contains(change.id())) {
                    board.graph.require(board.ready(unit, change.id()), finished, "a later wave waits for it");
                }
            }
            previous = finished;
        }
    }
}
