package dev.stowage.order;

import dev.stowage.crd.Narrowing;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.plan.Change;
import dev.stowage.plan.UnitPlan;
import dev.stowage.plan.Workloads;
import dev.stowage.state.Entry;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A CRD is narrowed last: after its operator has rolled, and after the run has brought its objects into line. */
final class Narrowings {
    private Narrowings() {}

    /** Returns the steps by the kind they narrow. */
    static Map<Kind, Node> add(Board board) {
        Map<Kind, Node> steps = new HashMap<>();
        for (Board.Sending crd : board.applies(Kind.CRD::equals)) {
            Change.Write write = ((Step.Apply) crd.node().step()).write();
            Narrowing narrowing = write.narrowing();
            if (narrowing != null) {
                Node step = board.graph.add(new Step.Narrow(crd.unit(), write, narrowing));
                Kind kind = new Crd(crd.object().body()).kind();
                steps.put(kind, step);
                add(board, crd, kind, step, narrowing);
            }
        }
        return steps;
    }

    private static void add(Board board, Board.Sending crd, Kind kind, Node step, Narrowing narrowing) {
        board.graph.require(crd.node(), step, "a CRD is widened before it is narrowed");
        Optional.ofNullable(board.closings.get(crd.unit().id()))
                .ifPresent(close -> board.graph.require(step, close, ""));
        for (Board.Sending workload : board.applies(Workloads::isServer)) {
            if (!workload.unit().id().equals(crd.unit().id()) && !mayOperate(workload.unit(), kind)) {
                continue;
            }
            if (narrowing.beforeOperator()) {
                board.graph.prefer(step, workload.node(), "the migration needs the old conversion webhook");
            } else if (!workload.creates()) {
                board.graph.prefer(board.ready(workload), step, "the old operator keeps what it uses until it is gone");
            }
        }
        if (narrowing.resumes() && !narrowing.beforeOperator()) {
            board.plan.units().stream()
                    .filter(unit -> unit.id().equals(crd.unit().id()) || mayOperate(unit, kind))
                    .forEach(unit -> Board.awaitable(unit)
                            .map(Entry::id)
                            .filter(id -> Workloads.isServer(id.kind())
                                    && board.applyOf(id).isEmpty())
                            .forEach(id -> board.graph.prefer(
                                    board.ready(unit, id), step, "the old operator may not be gone yet")));
        }
        for (Board.Sending object : board.applies(kind::equals)) {
            if (narrowing.beforeOperator()) {
                board.graph.require(step, object.node(), "only the final CRD serves the new versions");
            } else {
                board.graph.prefer(object.node(), step, "the run brings it into line first");
            }
        }
    }

    /** An operator in another unit than its CRDs is known by its rights. */
    private static boolean mayOperate(UnitPlan unit, Kind kind) {
        return unit.rendered().revision().get().objects().stream()
                .flatMap(object -> Json.items(object.body(), "rules").stream())
                .anyMatch(rule -> Json.texts(rule, "apiGroups").contains(kind.group()));
    }
}
