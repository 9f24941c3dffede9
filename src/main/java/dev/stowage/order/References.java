package dev.stowage.order;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.plan.UnitPlan;
import dev.stowage.plan.Workloads;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** An object follows those it names, if the run writes them. They need only be applied, never ready. */
final class References {
    private References() {}

    static void add(Board board) {
        Map<ObjectId, List<Node>> bindings = new HashMap<>();
        for (Board.Sending binding :
                board.applies(kind -> kind.equals(Kind.ROLE_BINDING) || kind.equals(Kind.CLUSTER_ROLE_BINDING))) {
            for (JsonNode subject : Json.items(binding.object().body(), "subjects")) {
                ObjectId account = new ObjectId(
                        new Kind("", Json.text(subject, "kind")),
                        Json.textOr(binding.object().namespace(), subject, "namespace"),
                        Json.text(subject, "name"));
                bindings.computeIfAbsent(account, _ -> new ArrayList<>()).add(binding.node());
            }
        }
        for (Board.Sending sending : board.sendings) {
            for (ObjectId named : namedBy(sending.object())) {
                board.applyOf(named)
                        .ifPresent(apply -> board.prefer(apply.node(), sending.node(), "it names " + named));
                bindings.getOrDefault(named, List.of())
                        .forEach(binding -> board.prefer(binding, sending.node(), "its account gets rights there"));
            }
        }
        for (UnitPlan unit : board.plan.units()) {
            String[] user = unit.unit().user().split(":", -1);
            if (user.length == 4) {
                bindings.getOrDefault(new ObjectId(Kind.SERVICE_ACCOUNT, user[2], user[3]), List.of())
                        .forEach(binding ->
                                board.prefer(binding, board.stagesOf(unit).start(), "the unit acts as that account"));
            }
        }
    }

    static Set<ObjectId> namedBy(Manifest object) {
        Set<ObjectId> named = new LinkedHashSet<>();
        JsonNode body = object.body();
        BiConsumer<Kind, String> here = (kind, name) -> named.add(new ObjectId(kind, object.namespace(), name));
        switch (Json.text(body, "roleRef", "kind")) {
            case "Role" -> here.accept(Kind.ROLE, Json.text(body, "roleRef", "name"));
            case "ClusterRole" -> named.add(new ObjectId(Kind.CLUSTER_ROLE, "", Json.text(body, "roleRef", "name")));
            default -> {}
        }
        if (object.kind().equals(Kind.SECRET)) {
            here.accept(Kind.SERVICE_ACCOUNT, object.annotation("kubernetes.io/service-account.name"));
        }
        JsonNode pod = Workloads.template(body).path("spec");
        if (pod.isObject()) {
            here.accept(
                    Kind.SERVICE_ACCOUNT,
                    Json.textOr(Json.textOr("default", pod, "serviceAccount"), pod, "serviceAccountName"));
            named.add(new ObjectId(
                    new Kind("scheduling.k8s.io", "PriorityClass"), "", Json.text(pod, "priorityClassName")));
            names(pod, "configMap", "configMapRef", "configMapKeyRef")
                    .forEach(name -> here.accept(Kind.CONFIG_MAP, name));
            names(pod, "secret", "secretRef", "secretKeyRef").forEach(name -> here.accept(Kind.SECRET, name));
            names(pod, "persistentVolumeClaim").forEach(name -> here.accept(Kind.CLAIM, name));
            pod.path("imagePullSecrets").forEach(secret -> here.accept(Kind.SECRET, Json.text(secret, "name")));
        }
        named.removeIf(id -> id.name().isEmpty());
        return named;
    }

    private static Stream<String> names(JsonNode pod, String... fields) {
        return Arrays.stream(fields)
                .flatMap(field -> pod.findValues(field).stream())
                .map(reference -> Json.text(reference, "name")
                        + Json.text(reference, "secretName")
                        + Json.text(reference, "claimName"));
    }
}
