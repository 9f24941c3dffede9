package dev.stowage.render;

import static java.util.Objects.requireNonNull;

import dev.stowage.cluster.Apis;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.programs.Lazy;
import dev.stowage.state.Past;
import dev.stowage.state.Revision;
import dev.stowage.state.UnitRecord;
import dev.stowage.unit.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** One unit on its way through the render stage. It runs no chart whose inputs are as recorded. */
final class Draft implements Rendered.Repeat {
    final Recipe recipe;
    private final Past past;
    private final Workshop shop;
    private final Lazy<ObjectNode> reused = new Lazy<>(this::reusedValues);
    private final Lazy<Optional<Revision.Chart>> chart;
    private final Lazy<RandomValues> random = new Lazy<>(() -> new RandomValues(again().objects(), again().objects()));
    private volatile Apis apis;
    private volatile @Nullable Output output;
    private volatile boolean same;

    Draft(Recipe recipe, Past past, Workshop shop) {
        this.recipe = recipe;
        this.past = past;
        this.shop = shop;
        this.apis = shop.liveApis();
        this.chart = new Lazy<>(() -> Optional.ofNullable(recipe.describe(reused.get())));
    }

    Unit unit() {
        return recipe.unit;
    }

    /** Null as long as the record stands in for it. */
    @Nullable
    Output output() {
        return output;
    }

    /** Whether the record still tells what it would render to. */
    boolean isAsRecorded() {
        UnitRecord record = past.record();
        Cluster cluster = shop.clusterFor(unit());
        if (record == null
                || cluster == null
                || recipe.charts.isEmpty()
                || !hasRecordedInputs()
                || !record.isDeployed()) {
            return false;
        }
        Map<String, String> lookups = record.inputs().surroundings().lookups();
        return Lookups.current(cluster, lookups.keySet()).equals(lookups);
    }

    /** Whether its output, rendered or recorded, holds for a cluster that serves these kinds. */
    boolean fits(Apis planned) {
        return inputs().surroundings().fits(planned);
    }

    void render(Apis planned) {
        apis = planned;
        Output earlier = output;
        Optional<Baseline> baseline = recipe.charts.isEmpty() ? Optional.empty() : baseline();
        Output next = baseline.isPresent()
                ? baseline.get().renderLike(recipe, planned, reused.get(), this::renderNext)
                : renderNext();
        same = baseline.isPresent()
                ? baseline.get().isMatchedBy(next)
                : recipe.charts.isEmpty()
                        && hasRecordedInputs()
                        && digestOf(next).equals(recorded().inputs().output());
        output = earlier == null ? next : withCrdsOf(earlier, next);
    }

    private Output renderNext() {
        return render(past.isInstalled(), past.nextRevision());
    }

    private Output render(boolean upgrade, int revision) {
        return recipe.render(apis, reused.get(), upgrade, revision);
    }

    /** A chart may leave out a CRD that the cluster has; it must not do so because of its own planned one. */
    private static Output withCrdsOf(Output earlier, Output next) {
        Set<ObjectId> present = next.objects().stream().map(Manifest::id).collect(Collectors.toSet());
        List<Manifest> lost = earlier.objects().stream()
                .filter(o -> o.isCrd() && !present.contains(o.id()))
                .toList();
        return lost.isEmpty()
                ? next
                : next.with(
                        Stream.concat(lost.stream(), next.objects().stream()).toList());
    }

    private Optional<Baseline> baseline() {
        if (hasRecordedInputs()) {
            return past.stored().get().map(stored -> Baseline.of(recorded(), stored));
        }
        return past.helmsDeployed()
                .filter(helm -> chart.get().filter(helm.chart()::hasSameInputs).isPresent())
                .map(helm -> Baseline.of(helm, past.revision()));
    }

    private boolean hasRecordedInputs() {
        UnitRecord record = past.record();
        return record != null
                && record.inputs().fingerprint().equals(recipe.fingerprint)
                && !past.isHelms()
                && !past.isUninstalled();
    }

    private UnitRecord recorded() {
        return requireNonNull(past.record());
    }

    private ObjectNode reusedValues() {
        return recipe.reusesValues() ? past.values() : Json.object();
    }

    /** Without a chart to fingerprint, a changed hook shows only in the output. */
    private String digestOf(Output rendered) {
        return recipe.charts.isEmpty() ? Digest.of(rendered.hashes().toArray(String[]::new)) : rendered.digest();
    }

    private UnitRecord.Inputs inputs() {
        Output rendered = output;
        return rendered == null
                ? recorded().inputs()
                : new UnitRecord.Inputs(
                        recipe.fingerprint,
                        digestOf(rendered),
                        rendered.upgrade(),
                        !reused.get().isEmpty(),
                        rendered.surroundings(),
                        rendered.crds().stream()
                                .flatMap(crd -> Resource.servedBy(crd).stream())
                                .toList());
    }

    /** The kinds of its CRDs, if its record stands in for it. */
    List<Resource> recordedKinds() {
        return output == null && hasRecordedInputs() ? recorded().inputs().kinds() : List.of();
    }

    /** The objects that an expander may learn from. */
    List<Manifest> objects() {
        Output rendered = output;
        if (rendered != null) {
            return rendered.objects();
        }
        boolean referable = past.entries().stream()
                .anyMatch(
                        e -> e.id().kind().equals(Kind.SECRET) || e.id().kind().equals(Kind.CONFIG_MAP));
        return referable || !recorded().definitions().isEmpty() ? stored().objects() : List.of();
    }

    boolean defines(Predicate<Manifest> isDefinition) {
        Output rendered = output;
        return rendered == null
                ? !recorded().definitions().isEmpty()
                : rendered.objects().stream().anyMatch(isDefinition);
    }

    private Revision stored() {
        Revision stored = past.stored()
                .get()
                .orElseGet(() -> new Revision(again().objects(), chart.get().orElse(null)));
        stored.objects().forEach(object -> shop.redactor.learn(object.body()));
        return stored;
    }

    private Output again() {
        Output rendered = output;
        return rendered == null
                ? render(recorded().inputs().upgrade(), recorded().revision())
                : render(rendered.upgrade(), rendered.revision());
    }

    Rendered finish(Scopes scopes, Predicate<Manifest> isDefinition) {
        Output rendered = output;
        if (rendered == null) {
            Lazy<Revision> stored = new Lazy<>(this::stored);
            List<Item> items =
                    new RecordedItems(recorded(), scopes, () -> stored.get().objects(), () -> again().objects()).list();
            return new Rendered(
                    unit(),
                    past,
                    Rendered.Novelty.RECORDED,
                    inputs(),
                    items,
                    recorded().definitions(),
                    stored,
                    this);
        }
        List<Item> items = new ArrayList<>();
        List<ObjectId> definitions = new ArrayList<>();
        List<Manifest> stored = new ArrayList<>();
        for (int i = 0; i < rendered.objects().size(); i++) {
            Manifest object = scopes.place(rendered.objects().get(i), unit().namespace());
            if (isDefinition.test(object)) {
                definitions.add(object.id());
                object = rendered.objects().get(i);
            } else if (!object.isHook()) {
                items.add(Item.of(object, rendered.known().of(rendered.objects().get(i))));
            }
            if (!object.isCrd()) {
                stored.add(object);
            }
        }
        Lazy<Revision> revision = new Lazy<>(() -> new Revision(
                stored, chart.get().map(c -> c.withNotes(rendered.notes())).orElse(null)));
        boolean settled = same && (past.isHelms() || recorded().isDeployed());
        return new Rendered(
                unit(),
                past,
                settled ? Rendered.Novelty.SAME : Rendered.Novelty.NEW,
                inputs(),
                items,
                definitions,
                revision,
                this);
    }

    @Override
    public Set<String> randomFields(ObjectId id) {
        if (recipe.charts.isEmpty()) {
            return Set.of();
        }
        Set<String> placed = random.get().in(id);
        return placed.isEmpty() ? random.get().in(new ObjectId(id.kind(), "", id.name())) : placed;
    }

    @Override
    public Map<String, String> settledLookups() {
        Map<String, String> before = inputs().surroundings().lookups();
        Output rendered = output;
        Cluster cluster = shop.clusterFor(unit());
        if (rendered == null || cluster == null || before.isEmpty()) {
            return before;
        }
        Map<String, String> now = Lookups.current(cluster, before.keySet());
        Scopes scopes = new Scopes(apis, true);
        Set<String> own = rendered.objects().stream()
                .flatMap(object -> apis
                        .find(object.kind(), object.version())
                        .map(r ->
                                r.path(scopes.place(object, unit().namespace()).id()))
                        .stream())
                .collect(Collectors.toSet());
        if (before.keySet().stream()
                .allMatch(path -> own.contains(path) || Objects.equals(before.get(path), now.get(path)))) {
            return now;
        }
        Output after = again();
        boolean unaffected = after.digest().equals(rendered.digest())
                || after.with(random.get().asIn(rendered.objects(), after.objects()))
                        .digest()
                        .equals(rendered.digest());
        return unaffected ? after.surroundings().lookups() : before;
    }
}
