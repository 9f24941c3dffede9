package dev.stowage.render;

import static java.util.Objects.requireNonNull;

import dev.stowage.cluster.Apis;
import dev.stowage.cluster.Resource;
import dev.stowage.cluster.Target;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Limits;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Redactor;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Parallel;
import dev.stowage.programs.Programs;
import dev.stowage.state.Ledger;
import dev.stowage.state.Past;
import dev.stowage.unit.Expander;
import dev.stowage.unit.Options;
import dev.stowage.unit.Project;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Renders a project's units, and the units that they define, until every chart has seen the kinds that the run brings. */
public final class Renderer {
    /** Units in work at once. Helm's processes have a narrower limit of their own. */
    private static final int WIDTH = 2 * Parallel.CORES + 14;

    /** Charts that react to each other's CRDs settle in two or three passes. */
    private static final int PASSES = 5;

    /** A project with this many units probably has CRDs. */
    private static final int PLATFORM_UNITS = 4;

    private final Workshop shop;
    private final List<Expander> expanders;
    private final List<Draft> drafts = new ArrayList<>();
    private final Map<UnitId, Unit> known = new LinkedHashMap<>();
    private final Map<UnitId, Finding> failures = new ConcurrentHashMap<>();
    private int learned;

    /** An instance serves one run. */
    public Renderer(Programs programs, Target target, Options options, Redactor redactor, List<Expander> expanders) {
        this.shop = new Workshop(programs, target, options, redactor);
        this.expanders = expanders;
    }

    public Rendering render(Project project) {
        Optional<Ledger> ledger =
                shop.target.exists() ? Optional.of(new Ledger(shop.target.cluster(), project.id())) : Optional.empty();
        List<Unit> round = project.units();
        while (!round.isEmpty()) {
            if (round.stream().anyMatch(unit -> depthOf(unit) > Limits.UNIT_DEPTH)) {
                throw new StowageException(
                        round.getFirst().origin(),
                        "units define units more than " + Limits.UNIT_DEPTH + " deep",
                        "Look for a definition that repeats itself.");
            }
            round.forEach(unit -> known.put(unit.id(), unit));
            renderRound(round, ledger);
            round = expand();
        }
        Apis apis = settle();
        Scopes scopes = new Scopes(apis, shop.target.exists());
        List<Rendered> units = alive().map(draft -> draft.finish(scopes, isDefinitionIn(draft.unit())))
                .toList();
        List<Unit> failed = known.values().stream()
                .filter(unit -> failures.containsKey(unit.id()))
                .toList();
        List<Finding> findings = failed.stream()
                .map(unit -> requireNonNull(failures.get(unit.id())))
                .toList();
        return new Rendering(
                project, units, failed, ledger.map(Ledger::unlisted).orElse(List.of()), apis, findings);
    }

    /** Not the number of rounds: a definition may wait many of them for what it refers to. */
    private long depthOf(Unit unit) {
        return Stream.iterate(unit, Objects::nonNull, child -> known.get(child.parent()))
                        .count()
                - 1;
    }

    private void renderRound(List<Unit> units, Optional<Ledger> ledger) {
        // Files are read while the cluster answers.
        Future<Optional<Ledger>> loading = Parallel.start(() -> {
            shop.target.getGoing(units.size() >= PLATFORM_UNITS);
            ledger.ifPresent(records -> records.load(units));
            shop.liveApis();
            return ledger;
        });
        List<Recipe> recipes = attempt(units, unit -> unit, unit -> new Recipe(unit, shop));
        Optional<Ledger> loaded = Parallel.join(loading);
        List<Draft> round = recipes.stream()
                .map(recipe -> new Draft(
                        recipe,
                        loaded.map(records -> records.of(recipe.unit.id())).orElse(Past.NONE),
                        shop))
                .toList();
        List<Draft> stale = attempt(
                        round,
                        Draft::unit,
                        draft -> draft.isAsRecorded() ? Optional.<Draft>empty() : Optional.of(draft))
                .stream()
                .flatMap(Optional::stream)
                .toList();
        Apis before = planned().orElse(recordedKinds(round.stream()));
        // What lies in crds/ is known before any chart runs. It spares most charts a second render.
        List<Crd> likely = attempt(stale, Draft::unit, this::crdsFolders).stream()
                .flatMap(List::stream)
                .toList();
        renderAll(
                stale.stream()
                        .filter(draft -> !failures.containsKey(draft.unit().id()))
                        .toList(),
                before.with(likely));
        drafts.addAll(round);
    }

    private List<Crd> crdsFolders(Draft draft) {
        return draft.recipe.charts.stream()
                .map(chart -> Map.entry(chart.mode().crds() && takesCrds(draft), shop.scan(chart)))
                .filter(Map.Entry::getKey)
                .map(Map.Entry::getValue)
                .flatMap(scan -> scan.crdFiles().stream().flatMap(file -> readable(scan, file).stream()))
                .filter(Manifest::isCrd)
                .map(object -> new Crd(object.body()))
                .toList();
    }

    /** A broken file counts only if Helm includes it. */
    private static List<Manifest> readable(ChartScan scan, String file) {
        try {
            return scan.crdsIn(file).orElse(List.of());
        } catch (StowageException _) {
            return List.of();
        }
    }

    private Apis settle() {
        Apis apis = planned();
        for (int pass = 0; pass < PASSES; pass++) {
            Apis planned = apis;
            List<Draft> outdated = alive().filter(draft -> !draft.fits(planned)).toList();
            if (outdated.isEmpty()) {
                break;
            }
            renderAll(outdated, planned);
            apis = planned();
        }
        return apis;
    }

    private void renderAll(List<Draft> some, Apis apis) {
        var _ = attempt(some, Draft::unit, draft -> {
            draft.render(apis);
            return draft;
        });
    }

    private Apis planned() {
        return shop.liveApis().with(crdsOf(alive())).orElse(recordedKinds(alive()));
    }

    /** A CRD may be gone, or not established yet. */
    private List<Resource> recordedKinds(Stream<Draft> some) {
        return some.filter(this::takesCrds)
                .flatMap(draft -> draft.recordedKinds().stream())
                .toList();
    }

    private List<Crd> crdsOf(Stream<Draft> some) {
        return some.filter(this::takesCrds)
                .map(Draft::output)
                .filter(Objects::nonNull)
                .flatMap(output -> output.crds().stream())
                .toList();
    }

    /** With no cluster, whatever the run leaves out is taken to be installed by other means. */
    private boolean takesCrds(Draft draft) {
        return !shop.target.exists()
                || (shop.options.crds() != Options.Crds.SKIP && shop.options.selects(draft.unit()));
    }

    private List<Unit> expand() {
        if (learned == 0 && alive().noneMatch(draft -> draft.defines(isDefinitionIn(draft.unit())))) {
            return List.of();
        }
        List<Draft> news = drafts.subList(learned, drafts.size()).stream()
                .filter(draft -> !failures.containsKey(draft.unit().id()))
                .toList();
        learned = drafts.size();
        for (Map.Entry<Unit, List<Manifest>> shown :
                attempt(news, Draft::unit, draft -> Map.entry(draft.unit(), draft.objects()))) {
            if (!shown.getKey().is(Unit.Trait.NO_EXPAND)) {
                expanders.forEach(expander -> expander.learn(shown.getKey(), shown.getValue()));
            }
        }
        List<Unit> next = nextUnits(false);
        return next.isEmpty() ? nextUnits(true) : next;
    }

    private List<Unit> nextUnits(boolean stalled) {
        Set<UnitId> seen = new HashSet<>(known.keySet());
        return expanders.stream()
                .flatMap(expander -> expander.nextUnits(stalled).stream())
                .filter(unit -> seen.add(unit.id()))
                .toList();
    }

    private Predicate<Manifest> isDefinitionIn(Unit unit) {
        return object -> !unit.is(Unit.Trait.NO_EXPAND)
                && expanders.stream().anyMatch(expander -> expander.isDefinition(object));
    }

    private Stream<Draft> alive() {
        return drafts.stream()
                .filter(draft -> !failures.containsKey(draft.unit().id()));
    }

    /** A failure counts against its unit alone, so that one report can name them all. */
    private <T, R> List<R> attempt(List<T> items, Function<T, Unit> unitOf, Function<T, R> work) {
        return Parallel.map(items, WIDTH, item -> {
                    try {
                        return Optional.of(work.apply(item));
                    } catch (StowageException e) {
                        Unit unit = unitOf.apply(item);
                        Finding finding = e.toFinding().in(unit.name());
                        failures.putIfAbsent(unit.id(), finding.origin() == null ? finding.at(unit.origin()) : finding);
                        return Optional.<R>empty();
                    }
                })
                .stream()
                .flatMap(Optional::stream)
                .toList();
    }
}
