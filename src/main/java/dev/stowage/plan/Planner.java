package dev.stowage.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Target;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Hook;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.Redactor;
import dev.stowage.programs.Parallel;
import dev.stowage.render.Item;
import dev.stowage.render.Rendered;
import dev.stowage.render.Rendering;
import dev.stowage.state.Entry;
import dev.stowage.state.UnitRecord;
import dev.stowage.unit.Options;
import dev.stowage.unit.Project;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes the plan: what is pruned first, then how CRDs change, then everything else, which depends on both. */
public final class Planner {
    /** A dry run costs the server as much as creating the CRD, so a platform's worth is not tried twice. */
    private static final int REHEARSED_CRDS = 10;

    private record Open(Comparison comparison, Item item, Consumer<Change> result) {}

    private final Target target;
    private final Options options;
    private final Redactor redactor;

    public Planner(Target target, Options options, Redactor redactor) {
        this.target = target;
        this.options = options;
        this.redactor = redactor;
    }

    /** If {@code asked} is not empty, only those units are acted on, and in that way. */
    public Plan plan(Rendering rendering, Map<UnitId, UnitPlan.Operation> asked) {
        Cluster cluster = target.cluster();
        Queue<Finding> findings = new ConcurrentLinkedQueue<>();
        List<Subject> subjects = Subjects.of(rendering, options, asked, cluster, findings::add);
        Owners owners = new Owners(rendering, options, findings::add);
        List<Survey.Wanted> wanted = subjects.stream()
                .flatMap(subject -> subject.wanted(owners, options))
                .toList();
        Survey survey = new Survey(target, wanted, namespacesOf(rendering, subjects, wanted));
        Scene scene = new Scene(
                cluster,
                target.apis(),
                rendering,
                options,
                owners,
                survey,
                new LeftAlone(cluster, owners),
                new Neighbours(cluster, rendering),
                redactor,
                findings::add);

        Map<UnitId, Map<ObjectId, Change>> changes = new HashMap<>();
        List<Open> open = new ArrayList<>();
        for (Subject subject : subjects) {
            Map<ObjectId, Change> own = new ConcurrentHashMap<>();
            changes.put(subject.unit().id(), own);
            sort(scene, subject, own, open);
        }
        Set<UnitId> removed = subjects.stream()
                .filter(subject -> subject.operation() == UnitPlan.Operation.DELETE)
                .map(subject -> subject.unit().id())
                .collect(Collectors.toSet());
        NamespaceContents contents = new NamespaceContents(scene, prunedIn(changes), removed);
        changes.values().forEach(own -> own.replaceAll((_, change) -> contents.review(change)));
        compare(open, new CrdUpgrades(scene, prunedIn(changes)));

        List<UnitPlan> units = subjects.stream()
                .map(subject -> assemble(
                        scene,
                        subject,
                        requireNonNull(changes.get(subject.unit().id()))))
                .toList();
        return new Plan(rendering, options, units, survey.namespaces(), List.copyOf(findings));
    }

    /** Settles what needs no further request, and leaves the rest open. */
    private void sort(Scene scene, Subject subject, Map<ObjectId, Change> changes, List<Open> open) {
        Comparison comparison = new Comparison(scene, subject.rendered(), subject.recorded());
        Pruning pruning = new Pruning(scene, subject.rendered(), subject.operation() == UnitPlan.Operation.DELETE);
        for (Item item : scene.owners().itemsOf(subject.rendered())) {
            Entry before = subject.recorded().get(item.id());
            // A rollback leaves CRDs as they are.
            if (!options.crds().takes(item.id(), item.flags())
                    || (subject.operation() == UnitPlan.Operation.ROLLBACK
                            && Options.Crds.ONLY.takes(item.id(), item.flags()))) {
                if (before != null && options.crds() != Options.Crds.ONLY) {
                    changes.put(item.id(), new Change.Unchanged(before, item));
                }
                continue;
            }
            comparison
                    .quickly(item)
                    .map(change -> item.has(Hints.Flag.DELETE)
                            ? pruning.requested(change.entry()).orElse(change)
                            : change)
                    .ifPresentOrElse(
                            change -> changes.put(item.id(), change),
                            () -> open.add(new Open(comparison, item, change -> changes.put(item.id(), change))));
        }
        if (options.crds() != Options.Crds.ONLY) {
            subject.leaving(scene.owners())
                    .forEach(entry -> pruning.of(entry).ifPresent(change -> changes.put(entry.id(), change)));
        }
    }

    private static void compare(List<Open> open, CrdUpgrades upgrades) {
        List<Open> crds = open.stream().filter(one -> one.item().isCrd()).toList();
        Set<Kind> changing = ConcurrentHashMap.newKeySet();
        Parallel.each(crds, Cluster.WIDTH / 4, one -> {
            Change change = one.comparison().inFull(one.item(), crds.size() <= REHEARSED_CRDS, upgrades);
            if (change instanceof Change.Write write && write.crd() != null) {
                changing.add(new Crd(write.manifest().body()).kind());
            }
            one.result().accept(change);
        });
        Parallel.each(
                open.stream().filter(one -> !one.item().isCrd()).toList(),
                Cluster.WIDTH,
                one -> one.result()
                        .accept(one.comparison()
                                .inFull(
                                        one.item(),
                                        !changing.contains(one.item().id().kind()),
                                        upgrades)));
    }

    private UnitPlan assemble(Scene scene, Subject subject, Map<ObjectId, Change> byId) {
        Rendered rendered = subject.rendered();
        Unit unit = subject.unit();
        Project project = scene.rendering().project();
        List<Change> changes = Stream.concat(
                        rendered.items().stream().map(Item::id), subject.recorded().keySet().stream())
                .distinct()
                .map(byId::get)
                .filter(Objects::nonNull)
                .toList();
        UnitPlan.Operation operation = subject.operation();
        boolean hooked = operation.before().isPresent()
                && !options.has(Options.Switch.NO_HOOKS)
                && !unit.is(Unit.Trait.NO_HOOKS);
        Comparison comparison = new Comparison(scene, rendered, Map.of());
        List<Manifest> hooks = !hooked
                ? List.of()
                : rendered.hooks().stream()
                        .filter(hook -> runsIn(hook, operation))
                        .map(comparison::hook)
                        .toList();
        UnitRecord.Placement placement = new UnitRecord.Placement(
                project.id(),
                project.home(),
                unit.source(),
                unit.namespace(),
                unit.user(),
                unit.parent(),
                unit.helmRelease());
        boolean updatesRecord = options.crds() != Options.Crds.ONLY
                && (operation != UnitPlan.Operation.NONE || outdates(rendered, placement, changes));
        int revision = operation.before().isPresent()
                ? rendered.past().nextRevision()
                : rendered.past().revision();
        return new UnitPlan(rendered, operation, revision, placement, changes, hooks, updatesRecord);
    }

    private static boolean runsIn(Manifest hook, UnitPlan.Operation operation) {
        Set<Hook.Event> events = requireNonNull(hook.hints().hook()).events();
        return Stream.of(operation.before(), operation.after(), Optional.of(Hook.Event.FAILURE))
                .flatMap(Optional::stream)
                .anyMatch(events::contains);
    }

    /** New marks alone are not worth a write: a run that changes nothing writes nothing. */
    private static boolean outdates(Rendered rendered, UnitRecord.Placement placement, List<Change> changes) {
        UnitRecord record = requireNonNull(rendered.past().record());
        Function<Entry, List<Object>> substance =
                entry -> List.of(entry.id(), entry.role(), entry.hash(), entry.flags());
        return changes.stream().anyMatch(change -> change instanceof Change.Write || change instanceof Change.Prune)
                || !record.placement().project().equals(placement.project())
                || !record.inputs()
                        .surroundings()
                        .capabilities()
                        .equals(rendered.inputs().surroundings().capabilities())
                || !record.entries().stream()
                        .map(substance)
                        .collect(Collectors.toSet())
                        .equals(changes.stream()
                                .map(Change::entry)
                                .map(substance)
                                .collect(Collectors.toSet()));
    }

    private static Set<ObjectId> prunedIn(Map<UnitId, Map<ObjectId, Change>> changes) {
        return changes.values().stream()
                .flatMap(own -> own.values().stream())
                .filter(Change.Prune.class::isInstance)
                .map(Change::id)
                .collect(Collectors.toSet());
    }

    private static Set<String> namespacesOf(Rendering rendering, List<Subject> subjects, List<Survey.Wanted> wanted) {
        Set<String> names = new HashSet<>(List.of(rendering.project().home()));
        wanted.forEach(one -> names.add(one.id().namespace()));
        for (Subject subject : subjects) {
            Unit unit = subject.unit();
            names.addAll(List.of(
                    unit.id().namespace(),
                    unit.namespace(),
                    requireNonNullElse(unit.helmRelease(), unit.id()).namespace()));
        }
        names.remove("");
        return names;
    }
}
