package dev.stowage.order;

import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.ObjectId;
import dev.stowage.plan.UnitPlan;
import dev.stowage.plan.Workloads;
import dev.stowage.state.Entry;
import dev.stowage.unit.Options;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What the user asked to have awaited: with {@code --wait}, or by a policy on a unit or an object. */
final class Waits {
    private Waits() {}

    static void add(Board board) {
        Map<UnitId, Node> afterHooks = new HashMap<>();
        for (Board.Sending sending : board.sendings) {
            if (sending.node().step() instanceof Step.RunHooks hooks
                    && hooks.unit().operation().after().equals(Optional.of(hooks.event()))) {
                afterHooks.put(hooks.unit().id(), sending.node());
            }
        }
        for (UnitPlan unit : board.plan.units()) {
            // A unit's own policy holds when it changes; --wait holds always, so a rerun can finish a wait.
            boolean changes = unit.changesAnything()
                    && !unit.operation().removesUnit()
                    && board.plan.options().crds() != Options.Crds.ONLY;
            boolean all = board.plan.options().has(Options.Switch.WAIT)
                    || (changes && unit.unit().is(Unit.Trait.WAIT));
            boolean handsOn = handsCrdsOn(unit, board.plan.options());
            Stream<ObjectId> own = Board.awaitable(unit)
                    .filter(entry -> all
                            || (handsOn
                                    && entry.id().kind().equals(Kind.CRD)
                                    && board.applyOf(entry.id()).isPresent())
                            || (changes && entry.flags().contains(Hints.Flag.WAIT)))
                    .map(Entry::id);
            for (ObjectId id : Stream.concat(own, changes ? unit.unit().alsoAwaits().stream() : Stream.empty())
                    .toList()) {
                Node ready = board.ready(unit, id);
                board.graph.require(ready, board.stagesOf(unit).done(), "the unit is awaited");
                if (board.applyOf(id).isEmpty()) {
                    board.prefer(board.stagesOf(unit).applied(), ready, "");
                }
                Optional.ofNullable(afterHooks.get(unit.id()))
                        .ifPresent(hooks -> board.prefer(ready, hooks, "hooks run once the unit is ready"));
            }
        }
    }

    /** CRDs that come without an operator are for whatever the user runs next, so they must be established by then. */
    private static boolean handsCrdsOn(UnitPlan unit, Options options) {
        return !options.has(Options.Switch.NO_WAIT)
                && unit.changes().stream()
                        .noneMatch(change -> Workloads.isServer(change.id().kind()));
    }
}
