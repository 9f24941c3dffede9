package dev.stowage.plan;

import dev.stowage.crd.CrdChange;
import dev.stowage.crd.CrdPlanner;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.render.Item;
import dev.stowage.unit.Options;
import dev.stowage.unit.Unit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Puts the run's view of a changing CRD, and of the objects of its kind, before the CRD rules. */
record CrdUpgrades(Scene scene, Set<ObjectId> pruned) {
    /** True only if surely so: the server fills in a few defaults, but none inside the versions. */
    static boolean haveSameSpec(JsonNode desired, JsonNode live) {
        return desired.at("/spec/versions").equals(live.at("/spec/versions"))
                && Trees.covers(live.path("spec"), desired.path("spec"))
                && Json.textOr("None", desired, "spec", "conversion", "strategy")
                        .equals(Json.textOr("None", live, "spec", "conversion", "strategy"))
                && Stream.of("shortNames", "categories")
                        .allMatch(key -> Json.texts(desired, "spec", "names", key)
                                .equals(Json.texts(live, "spec", "names", key)));
    }

    /** Whether the user has said that this unit's copy counts, whoever installed the live one. */
    static boolean isAppointed(Scene scene, Unit unit, ObjectId crd) {
        Map<String, String> named = scene.rendering().project().crdOwners();
        String group = crd.name().substring(crd.name().indexOf('.') + 1);
        return unit.id().isCalled(named.getOrDefault(crd.name(), named.getOrDefault(group, "")))
                || scene.options()
                        .allows(Finding.refusal("crd-conflict", "").about(crd).in(unit.name()), unit.allow());
    }

    CrdChange plan(Unit unit, Manifest desired, ObjectNode live, boolean anothers) {
        Kind kind = new Crd(desired.body()).kind();
        List<Manifest> planned = scene.options().crds() == Options.Crds.ONLY
                ? List.of()
                : scene.owners().ofKind(kind).map(Item::manifest).toList();
        CrdChange change = new CrdPlanner(scene.cluster().as(unit.user()), scene.live())
                .plan(new CrdPlanner.Question(
                        desired, live, anothers && !isAppointed(scene, unit, desired.id()), planned, pruned));
        change.findings().forEach(finding -> scene.findings().accept(finding.in(unit.name())));
        return change;
    }
}
