package dev.stowage.order;

import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.unit.Options;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * An object waits for the server behind a fail-closed webhook that will handle it. Where that cannot be, the object goes
 * first and the webhook is registered after it.
 */
final class Webhooks {
    private final Board board;
    private final Servers servers;

    private Webhooks(Board board) {
        this.board = board;
        this.servers = new Servers(board);
    }

    static void add(Board board) {
        Webhooks rule = new Webhooks(board);
        for (Board.Sending configuration : board.applies(Kind::isWebhookConfiguration)) {
            Json.items(configuration.object().body(), "webhooks").stream()
                    .map(webhook -> new Admission(webhook, rule::labelsOf))
                    .filter(Admission::failsClosed)
                    .forEach(admission -> rule.add(configuration, admission));
        }
        board.applies(Kind.CRD::equals).forEach(rule::addConversion);
    }

    private void add(Board.Sending configuration, Admission admission) {
        Graph graph = board.graph;
        JsonNode client = admission.webhook().path("clientConfig");
        ObjectId service = Servers.serviceOf(client);
        String name = Json.text(admission.webhook(), "name");
        List<Board.Sending> handled = board.sendings.stream()
                .filter(sending -> handles(admission, sending))
                .toList();
        if (configuration.creates()) {
            recordsFirst(configuration, admission, name);
        }
        if (handled.isEmpty()) {
            return;
        }
        List<Board.Sending> behind = servers.behind(service);
        boolean lacksCa = configuration.creates()
                && Json.text(client, "caBundle").isEmpty()
                && !service.name().isEmpty();
        Options options = board.plan.options();
        boolean unreachable = configuration.creates()
                && ((options.has(Options.Switch.NO_WAIT) && !behind.isEmpty())
                        || (lacksCa
                                && options.has(Options.Switch.NO_HOOKS)
                                && !configuration.unit().rendered().hooks().isEmpty()));
        Node working = board.gate("the webhook " + name);
        if (!unreachable) {
            // The server's own pods must exist before the webhook can stop them.
            behind.stream()
                    .filter(workload -> admission.handlesPodsOf(workload.object()))
                    .forEach(workload -> graph.prefer(
                            board.ready(workload),
                            configuration.node(),
                            "the webhook would handle its own server's pods"));
            graph.require(configuration.node(), working, "");
            if (lacksCa
                    && !configuration
                            .unit()
                            .hooksOf(configuration.unit().operation().after())
                            .isEmpty()) {
                graph.require(board.stagesOf(configuration.unit()).done(), working, "a hook supplies its CA");
            }
            graph.require(servers.serving(service), working, "");
        }
        for (Board.Sending sending : handled) {
            boolean first = unreachable || (configuration.creates() && servers.isOfPodNetwork(sending.unit()));
            if (first || !graph.prefer(working, sending.node(), "that webhook handles it")) {
                graph.prefer(
                        sending.node(), configuration.node(), "the webhook " + name + " could not answer for it yet");
            }
        }
    }

    private void recordsFirst(Board.Sending configuration, Admission admission, String name) {
        for (Node node : List.copyOf(board.graph.nodes())) {
            boolean handled = switch (node.step()) {
                case Step.Open open ->
                    admission.handles("", "secrets", "CREATE", open.unit().id().namespace(), Map.of());
                case Step.CreateNamespace namespace ->
                    admission.handles("", "namespaces", "CREATE", namespace.name(), Map.of());
                default -> false;
            };
            if (handled) {
                board.graph.prefer(node, configuration.node(), "the webhook " + name + " could not answer for it yet");
            }
        }
    }

    private boolean handles(Admission admission, Board.Sending sending) {
        Manifest object = sending.object();
        return !object.kind().isWebhookConfiguration()
                && (admission.handlesPodsOf(object)
                        || admission.handles(
                                object,
                                board.plan
                                        .apis()
                                        .find(object.kind())
                                        .map(Resource::plural)
                                        .orElse(""),
                                sending.creates()));
    }

    /** Only an object in another version than the stored one is converted. */
    private void addConversion(Board.Sending apply) {
        Crd crd = new Crd(apply.object().body());
        for (Board.Sending sending : crd.convertsByWebhook() ? board.sendings : List.<Board.Sending>of()) {
            if (sending.object().kind().equals(crd.kind())
                    && !sending.object().version().equals(crd.storageVersion())) {
                Node serving =
                        servers.serving(Servers.serviceOf(crd.body().at("/spec/conversion/webhook/clientConfig")));
                board.graph.prefer(serving, sending.node(), "that server converts it");
            }
        }
    }

    private Map<String, String> labelsOf(String namespace) {
        Map<String, String> labels =
                new HashMap<>(board.plan.namespaces().labels().getOrDefault(namespace, Map.of()));
        board.applyOf(ObjectId.ofNamespace(namespace))
                .ifPresent(apply -> labels.putAll(Json.textMap(apply.object().body(), "metadata", "labels")));
        labels.put("kubernetes.io/metadata.name", namespace);
        return labels;
    }
}
