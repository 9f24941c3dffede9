package dev.stowage.check;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Manifest;
import dev.stowage.programs.Lazy;
import dev.stowage.render.Rendered;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Flux reconciles side by side whatever no {@code dependsOn} orders, and fails until the CRD happens to be there. */
record FluxCrdOrder(Repository repository, Providers providers) implements Prediction {
    @Override
    public Stream<Finding> about(Rendered rendered) {
        if (repository.toolOf(rendered) != Tool.FLUX) {
            return Stream.empty();
        }
        Unit unit = rendered.unit();
        Lazy<Set<UnitId>> before = new Lazy<>(() -> providers.before(unit));
        return providers
                .foreignKindsIn(rendered)
                .filter(use -> use.providers().stream().map(Unit::id).noneMatch(before.get()::contains))
                .map(use -> about(use.object(), unit, use.providers().getFirst(), before.get()));
    }

    private Finding about(Manifest object, Unit unit, Unit provider, Set<UnitId> before) {
        if (providers.isAtOrBelow(provider, unit)) {
            return Finding.refusal(
                            "crd-order",
                            "on a new cluster, Flux will never apply it: its CRD comes from " + provider.name()
                                    + ", which is applied together with it")
                    .about(object)
                    .remedy("Move it to a new Kustomization with dependsOn: [{name: " + nameOf(unit)
                            + "}], and set wait: true on " + Edits.definitionOf(unit, "Kustomization") + ".");
        }
        return Finding.warning(
                        "crd-order",
                        "on a new cluster, Flux may apply it before its CRD: no dependsOn leads to " + provider.name())
                .about(object)
                .remedy(remedy(unit, provider, before));
    }

    /** A dependency is on a definition of the same kind, and covers what that defines only if it waits. */
    private String remedy(Unit unit, Unit provider, Set<UnitId> before) {
        List<Unit> above = providers.lineage(provider).stream()
                .filter(other -> other.id().equals(provider.id()) || other.definition() != null)
                .takeWhile(other -> !providers.isAtOrBelow(unit, other))
                .toList();
        Optional<Unit> reached =
                above.stream().filter(other -> before.contains(other.id())).findFirst();
        Unit from = isRelease(unit)
                        && !isRelease(provider)
                        && providers.lineage(unit).size() > 2
                ? providers.lineage(unit).get(1)
                : unit;
        Optional<Unit> to = reached.or(() -> above.stream()
                .filter(other -> isRelease(other) == isRelease(from))
                .findFirst());
        if (to.isEmpty() || providers.isAtOrBelow(provider, from)) {
            return "Put " + Edits.definitionOf(provider, "definition")
                    + " in a Kustomization of its own with wait: true, and name that under dependsOn in the Kustomization that applies this object.";
        }
        Stream<String> waits = above.subList(1, above.indexOf(to.get()) + 1).stream()
                .filter(other -> !other.is(Unit.Trait.WAIT))
                .map(other -> Edits.add(Edits.definitionOf(other, "Kustomization"), "spec:\n  wait: true"));
        String dependency = Edits.add(
                Edits.definitionOf(from, isRelease(from) ? "HelmRelease" : "Kustomization"),
                "spec:\n  dependsOn:\n    - name: " + nameOf(to.get()) + "\n      namespace: "
                        + to.get().id().namespace());
        return Stream.concat(reached.isPresent() ? Stream.empty() : Stream.of(dependency), waits)
                .collect(Collectors.joining("\n"));
    }

    private static boolean isRelease(Unit unit) {
        return unit.helmRelease() != null;
    }

    private static String nameOf(Unit unit) {
        Manifest definition = unit.definition();
        return definition == null ? unit.name() : definition.name();
    }
}
