package dev.stowage.crd;

import dev.stowage.cluster.Cluster;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.StowageException;
import dev.stowage.schema.Coercion;
import dev.stowage.schema.Schema;
import dev.stowage.schema.Validator;
import dev.stowage.schema.Violation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Works out what a narrower CRD does to each live object, as that object will be once this run has applied it. */
final class Judge {
    private final List<Schema> oldSchemas;
    private final int kubeMinor;
    private final Map<ObjectId, Manifest> planned = new HashMap<>();
    private final Set<ObjectId> deleted;

    /** Takes the CRD as it was before the run, whose defaults the objects carry. */
    Judge(Crd original, int kubeMinor, List<Manifest> planned, Set<ObjectId> deleted) {
        oldSchemas = original.versionNames().stream()
                .map(version -> Schema.of(original, version))
                .toList();
        this.kubeMinor = kubeMinor;
        planned.forEach(manifest -> this.planned.put(manifest.id(), manifest));
        this.deleted = deleted;
    }

    Verdict judge(Cluster cluster, Route route) {
        return judge(cluster, route.live(), View.of(route));
    }

    Verdict judge(Cluster cluster, Crd live, List<View> views) {
        Verdict verdict = new Verdict();
        var byVersion =
                views.stream().collect(Collectors.groupingBy(View::read, LinkedHashMap::new, Collectors.toList()));
        for (var pass : byVersion.entrySet()) {
            Instances instances = new Instances(cluster, live, pass.getKey());
            Schema schema = Schema.of(live, pass.getKey());
            verdict.startPass(pass.getKey());
            try {
                if (!live.convertsByWebhook() && pass.getValue().stream().allMatch(View::onlyCounts)) {
                    verdict.count(instances.count());
                    continue;
                }
                instances.each(object -> {
                    ObjectId id = instances.id(object);
                    verdict.count(1);
                    Manifest next = planned.get(id);
                    // What a webhook makes of a manifest cannot be foreseen; the object is judged once it is applied.
                    boolean foreseen = next == null
                            || !live.convertsByWebhook()
                            || next.version().equals(pass.getKey());
                    if (foreseen && !deleted.contains(id)) {
                        ObjectNode future = next == null ? object : Ownership.afterApply(object, next.body(), schema);
                        pass.getValue().forEach(view -> judge(id, future, view, verdict));
                    }
                });
            } catch (StowageException e) {
                if (Thread.currentThread().isInterrupted()) {
                    throw e;
                }
                verdict.unreadable(e);
                break;
            }
        }
        return verdict;
    }

    private void judge(ObjectId id, ObjectNode object, View view, Verdict verdict) {
        ObjectNode after = withoutManagedFields(object);
        List<String> lost = new ArrayList<>();
        List<String> dropped = new ArrayList<>();
        for (Coercion.Pruned pruned : Coercion.prune(after, view.keeper())) {
            if (!pruned.value().isNull()) {
                (isExpendable(pruned, object) ? dropped : lost)
                        .add(pruned.path().toString());
            }
        }
        add(verdict.lost(), id, lost);
        add(verdict.dropped(), id, dropped);
        Schema before = view.before();
        if (before != null) {
            Coercion.applyDefaults(after, view.keeper());
            List<Violation> violations = new ArrayList<>(Validator.ofNextEdit(after, view.keeper(), kubeMinor));
            if (!violations.isEmpty()) {
                violations.removeAll(Validator.ofNextEdit(object, before, kubeMinor));
                add(verdict.invalid(), id, describe(violations, false));
                add(verdict.tolerated(), id, describe(violations, true));
            }
        }
    }

    /** A controller writes its status again, and nobody chose a default. */
    private boolean isExpendable(Coercion.Pruned pruned, JsonNode object) {
        return pruned.path().section().equals("status")
                || (oldSchemas.stream().anyMatch(old -> Coercion.isDefault(pruned.value(), pruned.path(), old))
                        && !Ownership.wasApplied(object, pruned.path()));
    }

    /** A deep copy, but for the part that is often the largest and that no schema sees. */
    private static ObjectNode withoutManagedFields(ObjectNode object) {
        ObjectNode copy = object.objectNode();
        object.forEachEntry((key, value) -> copy.set(key, key.equals("metadata") ? value : value.deepCopy()));
        ObjectNode metadata = copy.putObject("metadata");
        object.path("metadata").forEachEntry(metadata::set);
        metadata.remove("managedFields");
        return copy;
    }

    private static List<String> describe(List<Violation> violations, boolean tolerated) {
        return violations.stream()
                .filter(violation -> violation.tolerated() == tolerated)
                .map(Violation::toString)
                .toList();
    }

    private static void add(Tally tally, ObjectId id, List<String> details) {
        if (!details.isEmpty()) {
            tally.add(id, details);
        }
    }
}
