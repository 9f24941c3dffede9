package dev.stowage.read.flux;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.read.ReadContext;
import dev.stowage.read.gitops.Catalog;
import dev.stowage.read.gitops.Definition;
import dev.stowage.unit.Unit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Decides when each Kustomization and HelmRelease is read. One waits while something that it names may still be rendered by
 * another, because what the run brings must win over what the cluster has.
 */
final class Schedule {
    private final ReadContext context;
    private final Catalog catalog;
    private final References references;
    private final Units units;
    private final Set<ObjectId> pending = new LinkedHashSet<>();
    private final Set<ObjectId> notAwaited = new HashSet<>();
    private final List<Definition> passedOver = new ArrayList<>();

    Schedule(ReadContext context) {
        this.context = context;
        this.catalog = new Catalog(context);
        this.references = new References(context, catalog);
        this.units = new Units(context, catalog, references);
    }

    void learn(Unit unit, List<Manifest> objects) {
        catalog.learn(unit, objects);
        for (Manifest object : objects) {
            Definition definition = Definition.of(object, unit);
            Kind kind = object.kind();
            if (notAwaited.contains(definition.id())) {
                references.noteLateArrival(definition);
            }
            if (kind.is("fluxcd.controlplane.io", "ResourceSet")) {
                report(
                        Finding.warning(
                                "unsupported",
                                "a ResourceSet is applied as it is: what it generates is left to the Flux Operator"),
                        definition);
            } else if (Flux.isFluxKind(kind) && catalog.define(definition)) {
                admit(definition);
            }
        }
    }

    private void admit(Definition definition) {
        Kind kind = definition.manifest().kind();
        if (Units.isRemote(definition)) {
            report(
                    Finding.warning(
                            "other-cluster", "it is left out, because its kubeConfig aims it at another cluster"),
                    definition);
        } else if (kind.equals(Flux.KUSTOMIZATION) || kind.equals(Flux.HELM_RELEASE)) {
            pending.add(definition.id());
        } else if (!kind.group().startsWith("source.")) {
            passedOver.add(definition);
        }
    }

    List<Unit> nextUnits(boolean stalled) {
        List<Definition> ready = ready();
        while (ready.isEmpty() && stalled && !pending.isEmpty()) {
            stopWaiting();
            ready = ready();
        }
        if (ready.isEmpty() && stalled && !passedOver.isEmpty()) {
            context.findings()
                    .accept(Finding.note(
                                    "flux-only",
                                    "alerts, receivers and image automation need Flux's controllers, and are not applied")
                            .at(passedOver.getFirst().origin())
                            .evidence(passedOver.stream()
                                    .map(object -> object.id() + " at " + object.origin())
                                    .toList()));
            passedOver.clear();
        }
        // Where the two kinds share a name, the Kustomization keeps it: it is usually met first.
        ready.stream().filter(Schedule::isKustomization).forEach(definition -> catalog.unitOf(definition.id()));
        ready.forEach(definition -> pending.remove(definition.id()));
        return ready.stream().map(units::of).toList();
    }

    /** A Kustomization of the folder that it stands in goes first, since it may patch its neighbours. */
    private List<Definition> ready() {
        List<Definition> ready =
                waiting().filter(definition -> awaited(definition).isEmpty()).toList();
        List<Definition> bootstraps = waiting().filter(Schedule::mayHoldItself).toList();
        return bootstraps.isEmpty()
                ? ready
                : ready.stream().filter(bootstraps::contains).toList();
    }

    private static boolean mayHoldItself(Definition definition) {
        String path = Json.text(definition.spec().value(), "path").replaceAll("^\\.?/*|/+$", "");
        return isKustomization(definition)
                && definition.definer().definition() == null
                && Json.items(definition.spec().value(), "dependsOn").isEmpty()
                && (path.isEmpty()
                        ? definition.name().equals(References.BOOTSTRAP)
                        : Path.of(definition.origin().file())
                                .toAbsolutePath()
                                .toString()
                                .contains("/" + path + "/"));
    }

    /** Gives up on the references of the definition that is least likely to be served by another. */
    private void stopWaiting() {
        List<Definition> candidates =
                waiting().filter(definition -> !awaited(definition).isEmpty()).toList();
        Map<Integer, List<Definition>> ranked = candidates.stream().collect(Collectors.groupingBy(this::rank));
        List<Definition> first = ranked.entrySet().stream()
                .min(Map.Entry.comparingByKey())
                .orElseThrow()
                .getValue();
        // A Kustomization often brings what others refer to, and a chart seldom does.
        List<Definition> chosen = isKustomization(first.getFirst())
                ? first.stream()
                        .sorted(Comparator.comparingInt(
                                definition -> awaited(definition).size()))
                        .limit(1)
                        .toList()
                : first;
        chosen.stream()
                .flatMap(definition -> awaited(definition).stream())
                .toList()
                .forEach(need -> notAwaited.add(need.id()));
    }

    private int rank(Definition definition) {
        if (mayHoldItself(definition)) {
            return 0;
        }
        boolean doomed = awaited(definition).stream().anyMatch(need -> !references.canDoWith(need));
        boolean follows = References.dependencies(definition).stream()
                .anyMatch(id -> pending.contains(id) || catalog.definition(id).isEmpty());
        return 1 + (doomed ? 4 : 0) + (follows ? 2 : 0) + (isKustomization(definition) ? 0 : 1);
    }

    private List<References.Need> awaited(Definition definition) {
        return references.needs(definition).stream()
                .filter(need -> !notAwaited.contains(need.id()) && !references.isPlanned(need.id()))
                .toList();
    }

    private Stream<Definition> waiting() {
        return pending.stream().flatMap(id -> catalog.definition(id).stream());
    }

    private static boolean isKustomization(Definition definition) {
        return definition.manifest().kind().equals(Flux.KUSTOMIZATION);
    }

    private void report(Finding finding, Definition about) {
        context.findings()
                .accept(finding.about(about.manifest()).in(about.definer().name()));
    }
}
