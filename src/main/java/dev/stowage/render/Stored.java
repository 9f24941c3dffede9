package dev.stowage.render;

import static java.util.Objects.requireNonNull;

import dev.stowage.cluster.Target;
import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.Redactor;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Lazy;
import dev.stowage.state.HelmRecords;
import dev.stowage.state.Past;
import dev.stowage.state.Records;
import dev.stowage.state.Revision;
import dev.stowage.state.UnitRecord;
import dev.stowage.unit.Options;
import dev.stowage.unit.Project;
import dev.stowage.unit.Unit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes renderings out of what the cluster remembers, for commands that have no source. */
public record Stored(Target target, Redactor redactor) {
    /** A unit with the objects that its record lists, less its CRDs, whose bodies are not stored. */
    public Rendered current(UnitRecord record, Past past) {
        Lazy<Revision> revision = new Lazy<>(() -> learned(past.stored().get().orElse(new Revision(List.of(), null))));
        List<Item> items = new RecordedItems(
                        record, scopes(), () -> revision.get().objects(), List::of)
                .list().stream().filter(item -> !item.isCrd()).toList();
        return new Rendered(
                record.toUnit(),
                past,
                Rendered.Novelty.RECORDED,
                record.inputs(),
                items,
                record.definitions(),
                revision,
                Rendered.Repeat.NONE);
    }

    /** A unit exactly as recorded, for a run that skips CRDs. It prunes nothing. */
    public Rendered unchanged(UnitRecord record, Past past) {
        Supplier<Revision> revision = current(record, past).revision();
        return new Rendered(
                record.toUnit().toBuilder().trait(Unit.Trait.NO_PRUNE, true).build(),
                past,
                Rendered.Novelty.RECORDED,
                record.inputs(),
                new RecordedItems(record, scopes(), () -> revision.get().objects(), List::of).list(),
                record.definitions(),
                revision,
                new Rendered.Repeat() {
                    @Override
                    public Map<String, String> settledLookups() {
                        return record.inputs().surroundings().lookups();
                    }
                });
    }

    /** A unit as an earlier revision had it, with the CRDs it has now. */
    public Rendered at(UnitRecord record, Past past, int number) {
        Unit unit = record.toUnit();
        Revision revision = new Records(target.cluster())
                .revision(record.id(), number)
                .or(() -> Optional.ofNullable(unit.helmRelease())
                        .flatMap(release -> new HelmRecords(target.cluster()).read(release, number))
                        .map(helm -> new Revision(
                                helm.objects().stream()
                                        .filter(object -> !object.isCrd())
                                        .map(object -> scopes().place(object, unit.namespace()))
                                        .toList(),
                                helm.chart())))
                .map(this::learned)
                .orElseThrow(() -> new StowageException(
                        unit.name() + " has no revision " + number,
                        "See which it has with: stowage history " + unit.id()));
        Set<ObjectId> definitions = Set.copyOf(record.definitions());
        Stream<Item> objects = revision.objects().stream()
                .filter(object -> !object.isHook() && !object.has(Hints.Flag.IN_CRDS_FOLDER))
                .map(object -> scopes().place(object, unit.namespace()))
                .filter(object -> !definitions.contains(object.id())
                        && (definitions.isEmpty()
                                || target.apis().find(object.kind()).isPresent()))
                .map(object -> Item.of(object, Digest.of(object.body())));
        Stream<Item> crds = new RecordedItems(record, scopes(), List::of, List::of)
                .list().stream().filter(item -> Options.Crds.ONLY.takes(item.id(), item.flags()));
        return new Rendered(
                unit,
                past,
                Rendered.Novelty.NEW,
                UnitRecord.Inputs.UNKNOWN,
                Stream.concat(crds, objects).toList(),
                record.definitions(),
                () -> revision,
                Rendered.Repeat.NONE);
    }

    /** Takes the project of the first unit. */
    public Rendering of(List<Rendered> units) {
        UnitRecord.Placement placement =
                requireNonNull(units.getFirst().past().record()).placement();
        Project project = new Project(
                placement.project().replaceFirst(".*/", ""),
                placement.project(),
                placement.home(),
                "",
                Map.of(),
                units.stream().map(Rendered::unit).toList());
        return new Rendering(project, units, List.of(), List.of(), target.apis(), List.of());
    }

    private Revision learned(Revision revision) {
        revision.objects().forEach(object -> redactor.learn(object.body()));
        return revision;
    }

    private Scopes scopes() {
        return new Scopes(target.apis(), true);
    }
}
