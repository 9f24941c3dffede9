package dev.stowage.order;

import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.plan.Workloads;
import dev.stowage.unit.UnitId;
import java.util.HashMap;
import java.util.Map;

/** An object waits until its kind is served: by a CRD that is established, or by an aggregated API that answers. */
final class Kinds {
    private Kinds() {}

    static void add(Board board) {
        Map<Kind, Board.Sending> crds = new HashMap<>();
        Map<UnitId, Node> ofUnit = new HashMap<>();
        for (Board.Sending crd : board.applies(Kind.CRD::equals)) {
            crds.put(new Crd(crd.object().body()).kind(), crd);
            board.graph.require(
                    crd.node(),
                    ofUnit.computeIfAbsent(crd.unit().id(), unit -> board.gate("the CRDs of " + unit.name())),
                    "");
        }
        for (Board.Sending sending : board.sendings) {
            Manifest object = sending.object();
            Board.Sending crd = crds.get(object.kind());
            if (crd != null) {
                board.graph.require(board.ready(crd), sending.node(), "its CRD must be established");
            }
            board.applyOf(new ObjectId(
                            Kind.API_SERVICE,
                            "",
                            object.version() + "." + object.kind().group()))
                    .ifPresent(api -> board.prefer(board.ready(api), sending.node(), "that API serves its kind"));
            Node own = ofUnit.get(sending.unit().id());
            if (own != null && !object.isHook() && Workloads.isWorkload(object.kind())) {
                board.prefer(own, sending.node(), "an operator starts after its CRDs");
            }
        }
    }
}
