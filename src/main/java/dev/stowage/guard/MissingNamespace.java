package dev.stowage.guard;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.plan.Change;
import dev.stowage.plan.Plan;
import dev.stowage.plan.UnitPlan;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An object in a namespace that neither exists nor is created by the run. */
final class MissingNamespace implements Rule {
    private final Plan plan;
    private final Set<String> created;

    MissingNamespace(Plan plan) {
        this.plan = plan;
        created = new HashSet<>(plan.newNamespaces());
        plan.units().stream()
                .flatMap(unit -> Stream.concat(
                        unit.writes().stream().map(Change::id),
                        unit.hooks().stream().map(Manifest::id)))
                .filter(id -> id.kind().equals(Kind.NAMESPACE))
                .forEach(id -> created.add(id.name()));
    }

    @Override
    public Stream<Finding> judge(UnitPlan unit) {
        // An operator that the unit waits for may create it.
        boolean mayAppear =
                !unit.unit().dependsOn().isEmpty() || !plan.rendering().failed().isEmpty();
        return unit.writes().stream()
                .map(Change.Write::manifest)
                .filter(object ->
                        plan.namespaces().isAbsent(object.namespace()) && !created.contains(object.namespace()))
                .filter(object -> plan.apis().find(object.kind()).isPresent())
                .collect(Collectors.toMap(Manifest::namespace, object -> object, (first, _) -> first, TreeMap::new))
                .values()
                .stream()
                .map(object -> Finding.refusal(
                                "missing-namespace", "its namespace does not exist, and nothing in this run creates it")
                        .about(object)
                        .remedy("Add a Namespace named " + object.namespace() + " to the source, or create it.")
                        .as(mayAppear ? Finding.Severity.WARNING : Finding.Severity.REFUSAL));
    }
}
