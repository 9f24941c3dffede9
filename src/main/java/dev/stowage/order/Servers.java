package dev.stowage.order;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.plan.UnitPlan;
import dev.stowage.plan.Workloads;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Finds when the server behind a Service can answer, and what its pods need before they can. */
final class Servers {
    private static final Kind CERTIFICATE = new Kind("cert-manager.io", "Certificate");

    private final Board board;
    private final Map<String, List<Board.Sending>> workloads;
    private final List<Board.Sending> podNetwork;
    private final List<Board.Sending> certificates;
    private final Map<ObjectId, Node> gates = new HashMap<>();

    Servers(Board board) {
        this.board = board;
        List<Board.Sending> all = board.applies(Workloads::isServer);
        workloads = all.stream()
                .collect(Collectors.groupingBy(workload -> workload.object().namespace()));
        podNetwork = all.stream()
                .filter(workload -> workload.creates() && isPodNetwork(workload.object()))
                .toList();
        certificates = board.applies(CERTIFICATE::equals);
    }

    /** The Service that a webhook's {@code clientConfig} names. */
    static ObjectId serviceOf(JsonNode clientConfig) {
        return new ObjectId(
                Kind.SERVICE,
                Json.text(clientConfig, "service", "namespace"),
                Json.text(clientConfig, "service", "name"));
    }

    /** The workloads of this run that stand behind it. */
    List<Board.Sending> behind(ObjectId service) {
        List<Board.Sending> near = workloads.getOrDefault(service.namespace(), List.of());
        return near.isEmpty()
                ? near
                : board.defined(service)
                        .map(selector -> near.stream()
                                .filter(workload -> Workloads.selects(selector, workload.object()))
                                .toList())
                        .orElse(List.of());
    }

    Node serving(ObjectId service) {
        return gates.computeIfAbsent(service, _ -> {
            Node gate = board.gate("the server behind " + service);
            board.applyOf(service).ifPresent(apply -> board.graph.require(apply.node(), gate, ""));
            behind(service).forEach(workload -> board.graph.require(ready(workload), gate, ""));
            return gate;
        });
    }

    private Node ready(Board.Sending workload) {
        Node ready = board.ready(workload);
        podNetwork.forEach(
                network -> board.graph.prefer(network.node(), ready, "no pod starts without the pod network"));
        Set<ObjectId> named = References.namedBy(workload.object());
        for (Board.Sending certificate : certificates) {
            JsonNode spec = certificate.object().body().path("spec");
            String namespace = certificate.object().namespace();
            if (named.contains(new ObjectId(Kind.SECRET, namespace, Json.text(spec, "secretName")))) {
                board.graph.prefer(certificate.node(), ready, "it mounts that certificate");
                board.applies(kind -> kind.group().equals(CERTIFICATE.group())).stream()
                        .filter(issuer -> issuer.object().name().equals(Json.text(spec, "issuerRef", "name")))
                        .forEach(issuer ->
                                board.graph.prefer(issuer.node(), ready, "it mounts a certificate from that issuer"));
            }
        }
        return ready;
    }

    /** A network plugin runs on every node's own network, and installs itself in the node's CNI folders. */
    private static boolean isPodNetwork(Manifest workload) {
        JsonNode pod = Workloads.template(workload.body()).path("spec");
        return workload.kind().name().equals("DaemonSet")
                && Json.isTrue(pod, "hostNetwork")
                && pod.path("volumes")
                        .valueStream()
                        .anyMatch(
                                volume -> Json.text(volume, "hostPath", "path").contains("cni"));
    }

    /** Everything in a network plugin's unit may be needed for it to work, its operator too. */
    boolean isOfPodNetwork(UnitPlan unit) {
        return podNetwork.stream().anyMatch(network -> network.unit().id().equals(unit.id()));
    }
}
