package dev.stowage.guard;

import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.plan.Plan;
import dev.stowage.plan.Workloads;
import dev.stowage.render.BuiltIn;
import dev.stowage.render.Item;
import dev.stowage.render.Rendered;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Weighs the evidence that a kind which nothing defines yet will be defined while the run waits. */
final class RunTimeKinds {
    private final Plan plan;
    private final Map<UnitId, Rendered> units = new HashMap<>();
    private final Set<Kind> kinds = new HashSet<>();
    private final Set<String> groups = new HashSet<>();
    private boolean crossplanePackages;

    RunTimeKinds(Plan plan) {
        this.plan = plan;
        groups.addAll(plan.options().provides());
        for (Rendered unit : plan.rendering().units()) {
            units.put(unit.unit().id(), unit);
            groups.addAll(unit.unit().provides());
            unit.items().forEach(this::learn);
        }
    }

    private void learn(Item item) {
        switch (item.id().kind().toString()) {
            case "ConstraintTemplate.templates.gatekeeper.sh" ->
                kinds.add(new Kind(
                        "constraints.gatekeeper.sh",
                        Json.text(item.manifest().body(), "spec", "crd", "spec", "names", "kind")));
            case "CompositeResourceDefinition.apiextensions.crossplane.io" -> {
                JsonNode spec = item.manifest().body().path("spec");
                Stream.of("names", "claimNames")
                        .forEach(
                                names -> kinds.add(new Kind(Json.text(spec, "group"), Json.text(spec, names, "kind"))));
            }
            case "ResourceGraphDefinition.kro.run" -> {
                JsonNode schema = item.manifest().body().at("/spec/schema");
                kinds.add(new Kind(Json.textOr("kro.run", schema, "group"), Json.text(schema, "kind")));
            }
            case "APIService.apiregistration.k8s.io" ->
                groups.add(item.id().name().replaceFirst("^[^.]*\\.", ""));
            case "Provider.pkg.crossplane.io", "Configuration.pkg.crossplane.io" -> crossplanePackages = true;
            // Crossplane installs its own CRDs as it starts.
            case "Deployment.apps" -> crossplanePackages |= item.id().name().equals("crossplane");
            default -> {}
        }
    }

    /** Whether some object of the run defines this very kind. */
    boolean isDeclared(Kind kind) {
        return kinds.contains(kind) && plan.apis().find(kind).isEmpty();
    }

    boolean isNamed(String group) {
        return groups.contains(group);
    }

    boolean mayDefine(Unit unit, Manifest object) {
        String group = object.kind().group();
        return isDeclared(object.kind())
                || object.has(Hints.Flag.AWAIT_KIND)
                || plan.apis().unavailable().contains(object.apiVersion())
                || groups.stream()
                        .anyMatch(provided -> group.equals(provided)
                                || (provided.startsWith("*.") && group.endsWith(provided.substring(1))))
                || (crossplanePackages && (group.endsWith(".crossplane.io") || group.endsWith(".upbound.io")))
                || (!BuiltIn.isGroup(group) && followsCrdCreator(unit));
    }

    /** A hook of the unit, or anything in a unit that it waits for, may create CRDs. */
    private boolean followsCrdCreator(Unit unit) {
        Rendered own = units.get(unit.id());
        if (own != null
                && own.hooks().stream().anyMatch(hook -> Workloads.isWorkload(hook.kind()))
                && mayCreateCrds(own)) {
            return true;
        }
        Set<UnitId> seen = new HashSet<>();
        Deque<Unit> open = new ArrayDeque<>(List.of(unit));
        while (!open.isEmpty()) {
            Unit next = open.pop();
            Stream.concat(next.dependsOn().stream().map(Unit.Dependency::unit), Stream.ofNullable(next.parent()))
                    .filter(seen::add)
                    .map(units::get)
                    .filter(Objects::nonNull)
                    .forEach(found -> open.add(found.unit()));
        }
        return units.values().stream()
                .filter(other -> !other.unit().id().equals(unit.id()))
                .filter(other -> seen.contains(other.unit().id())
                        || (seen.contains(other.unit().parent())
                                && !Objects.equals(other.unit().parent(), unit.parent())))
                .anyMatch(RunTimeKinds::mayCreateCrds);
    }

    private static boolean mayCreateCrds(Rendered unit) {
        return unit.revision().get().objects().stream()
                .anyMatch(object -> (object.kind().equals(Kind.CLUSTER_ROLE_BINDING)
                                && Json.text(object.body(), "roleRef", "name").equals("cluster-admin"))
                        || (object.kind().equals(Kind.CLUSTER_ROLE)
                                && Json.items(object.body(), "rules").stream().anyMatch(RunTimeKinds::createsCrds)));
    }

    private static boolean createsCrds(JsonNode rule) {
        return grants(rule, "apiGroups", Kind.CRD.group())
                && grants(rule, "resources", Resource.CRDS.plural())
                && grants(rule, "verbs", "create");
    }

    private static boolean grants(JsonNode rule, String field, String value) {
        return Json.texts(rule, field).contains(value)
                || Json.texts(rule, field).contains("*");
    }
}
