package dev.stowage.plan;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Rewrites repeated list entries, which a plain update accepts and server-side apply does not, keeping their meaning. */
final class Repeats {
    private Repeats() {}

    /** Tells {@code repeated} of each that it finds. */
    static Manifest settle(Manifest object, Supplier<Stream<Manifest>> workloads, Consumer<String> repeated) {
        if (object.kind().equals(Kind.SERVICE)) {
            return object.edit(body -> workloads
                    .get()
                    .filter(workload -> Workloads.selects(object, workload))
                    .flatMap(workload -> Workloads.containers(workload.body()).stream())
                    .forEach(container -> renumber(body, "targetPort", droppedPortNames(container))));
        }
        return !Workloads.isWorkload(object.kind())
                ? object
                : object.edit(body -> {
                    for (JsonNode container : Workloads.containers(body)) {
                        renumber(container, "port", droppedPortNames(container));
                        fold(container.path("ports"), Repeats::portKey, (first, _) -> first, "port", repeated);
                        settleEnv(container.path("env"), repeated);
                    }
                    JsonNode spec = Workloads.template(body).path("spec");
                    fold(
                            spec.path("imagePullSecrets"),
                            secret -> Json.text(secret, "name"),
                            (first, _) -> first,
                            "image pull secret",
                            repeated);
                    fold(
                            spec.path("hostAliases"),
                            alias -> Json.text(alias, "ip"),
                            Repeats::joinHostnames,
                            "host alias",
                            repeated);
                });
    }

    /** The last value wins, but references before it saw the earlier one. */
    private static void settleEnv(JsonNode env, Consumer<String> repeated) {
        for (int i = 0; env instanceof ArrayNode list && i < list.size(); i++) {
            String name = Json.text(list.get(i), "name");
            int next = IntStream.range(i + 1, list.size())
                    .filter(j -> Json.text(list.get(j), "name").equals(name))
                    .findFirst()
                    .orElse(-1);
            if (next < 0) {
                continue;
            }
            for (int j = i + 1; j <= next && list.get(i).has("value"); j++) {
                if (list.get(j) instanceof ObjectNode later
                        && later.path("value").isString()) {
                    later.put(
                            "value",
                            Json.text(later, "value").replace("$(" + name + ")", Json.text(list.get(i), "value")));
                }
            }
            repeated.accept("env name " + name);
            list.remove(i--);
        }
    }

    private static void fold(
            JsonNode items,
            Function<JsonNode, String> key,
            BinaryOperator<JsonNode> join,
            String what,
            Consumer<String> repeated) {
        if (items instanceof ArrayNode list) {
            Map<String, JsonNode> distinct = new LinkedHashMap<>();
            list.forEach(item -> distinct.merge(key.apply(item), item, (first, second) -> {
                repeated.accept(what + " " + key.apply(item));
                return join.apply(first, second);
            }));
            list.removeAll().addAll(distinct.values());
        }
    }

    private static JsonNode joinHostnames(JsonNode first, JsonNode second) {
        List<String> names = Stream.concat(
                        Json.texts(first, "hostnames").stream(), Json.texts(second, "hostnames").stream())
                .distinct()
                .toList();
        return Json.object().put("ip", Json.text(first, "ip")).set("hostnames", Json.array(names));
    }

    private static String portKey(JsonNode port) {
        return Json.text(port, "containerPort") + "/" + Json.textOr("TCP", port, "protocol");
    }

    /** A port that is listed again loses its second name, so whatever used that name is given the number. */
    private static Map<String, JsonNode> droppedPortNames(JsonNode container) {
        Set<String> seen = new HashSet<>();
        Map<String, JsonNode> dropped = new HashMap<>();
        for (JsonNode port : container.path("ports")) {
            if (!seen.add(portKey(port)) && port.has("name")) {
                dropped.put(Json.text(port, "name"), port.path("containerPort"));
            }
        }
        return dropped;
    }

    private static void renumber(JsonNode tree, String field, Map<String, JsonNode> numbers) {
        for (JsonNode parent : numbers.isEmpty() ? List.<JsonNode>of() : tree.findParents(field)) {
            JsonNode number = numbers.get(Json.text(parent, field));
            if (number != null) {
                ((ObjectNode) parent).set(field, number);
            }
        }
    }
}
