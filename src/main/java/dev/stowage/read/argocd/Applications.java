package dev.stowage.read.argocd;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Parallel;
import dev.stowage.read.ReadContext;
import dev.stowage.read.gitops.Catalog;
import dev.stowage.read.gitops.Definition;
import dev.stowage.unit.Content;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** Decides which Applications become units, and when: some must wait for the cluster Secrets that a later round may bring. */
final class Applications {
    private final ReadContext context;
    private final Catalog catalog;
    private final Settings settings;
    private final Destinations destinations;
    private final ArgoDeployer deployer;
    private final List<ObjectId> pendingSets = new ArrayList<>();
    private final List<ObjectId> pending = new ArrayList<>();
    private final List<Definition> elsewhere = new ArrayList<>();
    private final Map<UnitId, Definition> atHome = new HashMap<>();
    private final List<Definition> writingAtHome = new ArrayList<>();
    private final Waves waves = new Waves();
    private boolean anyHere;

    Applications(ReadContext context) {
        this.context = context;
        this.catalog = new Catalog(context);
        this.settings = new Settings(context, catalog);
        this.destinations = new Destinations(context, settings);
        this.deployer = new ArgoDeployer(context.target());
    }

    /** Argo CD's own Secrets hold the keys to every cluster, so they are never applied to one that it only deploys to. */
    boolean staysWithArgoCd(Manifest object) {
        return destinations.isAway() && Settings.isSetting(object);
    }

    void learn(Unit unit, List<Manifest> objects) {
        catalog.learn(unit, objects);
        for (Manifest object : objects) {
            if (object.has(Hints.Flag.SKIP)) {
                continue;
            }
            if (object.kind().equals(ArgoCd.APPLICATION)) {
                define(Definition.of(object, unit), pending);
            } else if (object.kind().equals(ArgoCd.APPLICATION_SET)) {
                define(Definition.of(object, unit), pendingSets);
            }
        }
        Definition definition = atHome.get(unit.id());
        if (definition != null && !objects.stream().allMatch(Applications::speaksToArgoCd)) {
            writingAtHome.add(definition);
        }
    }

    List<Unit> nextUnits(boolean stalled) {
        List<Unit> units = expand(false);
        if (units.isEmpty() && stalled) {
            units = expand(true);
        }
        if (units.isEmpty()
                && stalled
                && !anyHere
                && !elsewhere.isEmpty()
                && destinations.standInFor(elsewhere.getFirst())) {
            elsewhere.forEach(application -> pending.add(application.id()));
            elsewhere.clear();
            units = expand(true);
        }
        if (units.isEmpty() && stalled) {
            destinations.report(elsewhere, anyHere);
            elsewhere.clear();
        }
        return units;
    }

    private void define(Definition definition, List<ObjectId> queue) {
        settings.lookIn(definition.namespace());
        if (catalog.define(definition)) {
            queue.add(definition.id());
        }
    }

    private List<Unit> expand(boolean clustersKnown) {
        settings.refresh();
        destinations.refresh();
        generate(take(pendingSets, set -> clustersKnown || set.spec().value().findValue("clusters") == null));
        List<Definition> ready = take(pending, application -> clustersKnown || destinations.knows(application));
        destinations.consider(ready);
        if (destinations.isAway()) {
            writingAtHome.forEach(destinations::refuseAsMisplaced);
            writingAtHome.clear();
        }
        List<Definition> wanted = new ArrayList<>();
        for (Definition application : ready) {
            if (destinations.isHere(application)) {
                anyHere = true;
                waves.add(application, catalog.unitOf(application.id()));
            } else {
                elsewhere.add(application);
            }
            if (destinations.isHere(application)
                    || (destinations.isHome(application) && mayDefineOthers(application))) {
                wanted.add(application);
            }
        }
        return wanted.stream().map(this::unit).toList();
    }

    private Unit unit(Definition application) {
        UnitId id = catalog.unitOf(application.id());
        try {
            Unit.Builder unit = new Application(application, context, settings).unit(id);
            if (!destinations.isHere(application)) {
                return forDefinitionsOnly(unit);
            }
            if (destinations.isHome(application)) {
                atHome.put(id, application);
            }
            return unit.dependsOn(waves.before(application, settings.assessesApplications()))
                    .claim(deployer.claimOn(application).orElse(null))
                    .build();
        } catch (StowageException e) {
            return application.failed(id, e);
        }
    }

    /** An app of apps belongs in Argo CD's own cluster, but the Applications in it may be meant for this one. */
    private static Unit forDefinitionsOnly(Unit.Builder unit) {
        Content definitions = new Content.Transformed(
                unit.build().content(),
                "definitions only",
                objects -> objects.stream().filter(Applications::speaksToArgoCd).toList());
        return unit.content(definitions)
                .traits(List.of(Unit.Trait.SUSPENDED, Unit.Trait.MAY_BE_EMPTY))
                .build();
    }

    private static boolean mayDefineOthers(Definition application) {
        JsonNode spec = application.spec().value();
        return spec.findValue("path") != null
                || Json.text(spec, "destination", "namespace").equals(application.namespace());
    }

    private static boolean speaksToArgoCd(Manifest object) {
        return List.of(ArgoCd.APPLICATION, ArgoCd.APPLICATION_SET, ArgoCd.PROJECT)
                        .contains(object.kind())
                || Settings.isSetting(object);
    }

    private void generate(List<Definition> sets) {
        if (sets.isEmpty()) {
            return;
        }
        List<Manifest> clusters = settings.secrets("cluster");
        Repositories repositories = settings.repositories();
        Parallel.map(sets, Parallel.CORES + 1, set -> {
                    try {
                        return new ApplicationSet(set, context, clusters, repositories).applications();
                    } catch (StowageException e) {
                        Finding failure =
                                e.toFinding().about(set.id()).in(set.definer().name());
                        context.findings().accept(failure.origin() == null ? failure.at(set.origin()) : failure);
                        return List.<Definition>of();
                    }
                })
                .forEach(generated -> generated.forEach(application -> define(application, pending)));
    }

    private List<Definition> take(List<ObjectId> queue, Predicate<Definition> ready) {
        List<Definition> taken = new ArrayList<>();
        queue.removeIf(
                id -> catalog.definition(id).filter(ready).map(taken::add).isPresent());
        return taken;
    }
}
