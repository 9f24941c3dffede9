package dev.stowage.read.kluctl;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Yaml;
import dev.stowage.programs.Kustomize;
import dev.stowage.unit.Content;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Turns a project's items into units, and its barriers into dependencies between them. */
final class Units {
    private final ProjectTarget target;
    private final Templates templates;
    private final Map<Path, Path> trees = new HashMap<>();
    private final Map<Path, Integer> uses = new HashMap<>();
    private final Map<String, Integer> names = new HashMap<>();
    private final List<RenderedFolder> folders = new ArrayList<>();

    Units(ProjectTarget target, Templates templates) {
        this.target = target;
        this.templates = templates;
    }

    List<Unit> of(List<Item> items) {
        IdentityHashMap<Item, RenderedFolder> rendered = new IdentityHashMap<>();
        items.stream().filter(Item::hasFolder).forEach(item -> rendered.put(item, render(item)));
        List<Unit> units = new ArrayList<>();
        // All earlier units, not only the last group: the run does not wait for a group that has not changed.
        List<Unit.Dependency> behindBarrier = new ArrayList<>();
        List<Unit.Dependency> sinceBarrier = new ArrayList<>();
        for (Item item : items) {
            Optional<RenderedFolder> folder =
                    Optional.ofNullable(rendered.get(item)).filter(_ -> !item.is("onlyRender"));
            JsonNode marks = folder.flatMap(found -> Kustomize.fileIn(found.folder()))
                    .map(file -> Json.at(Yaml.map(file), "metadata", "annotations"))
                    .orElse(Json.object());
            if (folder.isPresent()
                    || item.settings().get("deleteObjects").isPresent()
                    || item.settings().get("waitReadinessObjects").isPresent()) {
                boolean waits = item.is("waitReadiness") || Json.isTrue(marks, "kluctl.io/wait-readiness");
                Unit unit = unit(item, folder)
                        .dependsOn(behindBarrier)
                        .trait(Unit.Trait.WAIT, waits)
                        .build();
                units.add(unit);
                sinceBarrier.add(new Unit.Dependency(
                        unit.id(), waits || !unit.alsoAwaits().isEmpty()));
            }
            if (item.is("barrier") || Json.isTrue(marks, "kluctl.io/barrier")) {
                behindBarrier.addAll(sinceBarrier);
                sinceBarrier.clear();
            }
        }
        return units;
    }

    /** A folder that is listed again gets a numbered copy beside the first, since its variables may differ. */
    private RenderedFolder render(Item item) {
        Path tree = trees.computeIfAbsent(
                item.scope().root(),
                _ -> templates.context().programs().workspace().scratch("kluctl"));
        Path place = tree.resolve("source").resolve(item.relativeFolder());
        int use = uses.merge(place, 1, Integer::sum);
        folders.add(new RenderedFolder(item, tree, use == 1 ? place : Path.of(place + "~" + use), templates));
        return folders.getLast();
    }

    private Unit.Builder unit(Item item, Optional<RenderedFolder> folder) {
        NamedObjects named = new NamedObjects(item, templates);
        List<Manifest> doomed = named.toDelete();
        Content built = folder.<Content>map(found -> {
                    Finishing finishing = new Finishing(item, target, templates);
                    return new Content.Deferred(() ->
                            templates.located(() -> new ItemBuild(found, folders, finishing, templates).content()));
                })
                .orElse(new Content.Plain(List::of));
        String namespace = item.scope().overrideNamespace();
        UnitId id = new UnitId(namespace.isEmpty() ? "default" : namespace, name(item));
        return Unit.builder(
                        id,
                        Origin.of(item.scope().folder()),
                        doomed.isEmpty()
                                ? built
                                : new Content.Combined(List.of(built, new Content.Plain(() -> doomed))))
                .alsoAwaits(named.toAwait())
                .trait(Unit.Trait.NO_EXPAND, true)
                .trait(Unit.Trait.NO_PRUNE, target.discriminator().isEmpty())
                // Templates often switch a whole item off. A folder with no manifests at all is a mistake.
                .trait(
                        Unit.Trait.MAY_BE_EMPTY,
                        folder.map(found -> found.hasFiles() && found.charts().isEmpty())
                                .orElse(true));
    }

    /** The project's name, then the item's folder: two targets in one cluster must not share a unit. */
    private String name(Item item) {
        Path folder = item.scope().folder();
        Path top = target.scope().folder();
        String place = (folder.startsWith(top) ? top.relativize(folder) : item.relativeFolder())
                + (item.hasFolder() ? "" : "/steps");
        String name = Stream.of(target.projectName(), place)
                .map(part -> part.toLowerCase(Locale.ROOT)
                        .replaceAll("[^a-z0-9]+", "-")
                        .replaceAll("^-|-$", ""))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("."));
        int use = names.merge(name, 1, Integer::sum);
        return use == 1 ? name : name + "." + use;
    }
}
