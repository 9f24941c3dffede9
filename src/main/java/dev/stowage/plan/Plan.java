package dev.stowage.plan;

import static java.util.Objects.requireNonNullElse;

import dev.stowage.cluster.Apis;
import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.render.Rendering;
import dev.stowage.state.UnitRecord;
import dev.stowage.unit.Options;
import dev.stowage.unit.Project;
import dev.stowage.unit.UnitId;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Every change of one run.
 *
 * @param units those the run acts on, changed or not, and those it removes
 * @param findings what planning itself had to say; the guard adds the rest
 */
public record Plan(
        Rendering rendering, Options options, List<UnitPlan> units, Namespaces namespaces, List<Finding> findings) {
    public Project project() {
        return rendering.project();
    }

    /** What the cluster will serve after the run. */
    public Apis apis() {
        return rendering.apis();
    }

    public boolean changesAnything() {
        return units.stream().anyMatch(UnitPlan::changesAnything);
    }

    public boolean writesAnything() {
        return units.stream().anyMatch(UnitPlan::writesAnything);
    }

    public Stream<Change.Write> writes() {
        return units.stream().flatMap(unit -> unit.writes().stream());
    }

    /** The ids of all that is deleted for good. */
    public Set<ObjectId> pruned() {
        return units.stream()
                .flatMap(unit -> unit.prunes().stream())
                .map(Change::id)
                .collect(Collectors.toSet());
    }

    /** The namespaces that are created because a unit lives or installs there. */
    public SortedSet<String> newNamespaces() {
        return units.stream()
                .filter(unit -> unit.writesAnything() && !unit.operation().removesUnit())
                .flatMap(this::namespacesOf)
                .filter(namespaces::isAbsent)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The namespaces that must exist before a unit's first write. */
    public Stream<String> namespacesOf(UnitPlan unit) {
        UnitId release = unit.unit().helmRelease();
        Stream<String> used = Stream.concat(
                        unit.writes().stream().map(Change::id),
                        unit.hooks().stream().map(Manifest::id))
                .map(ObjectId::namespace)
                .filter(namespace ->
                        !namespace.isEmpty() && namespace.equals(unit.unit().namespace()));
        Stream<String> records = unit.updatesRecord()
                ? Stream.of(unit.id(), requireNonNullElse(release, unit.id())).map(UnitId::namespace)
                : Stream.empty();
        return Stream.concat(records, used).distinct();
    }

    /** The same for two plans that make the same changes to the same live objects. Random values do not count. */
    public String digest() {
        Digest digest = new Digest();
        for (UnitPlan unit : units) {
            UnitRecord.Inputs inputs = unit.rendered().inputs();
            digest.add(unit.id() + " " + unit.operation().name() + " " + unit.revision() + " "
                    + unit.hooks().size());
            digest.add(inputs.fingerprint())
                    .add(new TreeMap<>(inputs.surroundings().lookups()).toString());
            boolean mayBeRandom = !inputs.surroundings().capabilities().isEmpty();
            for (Change.Write write : unit.writes()) {
                JsonNode live =
                        write.live() == null ? Json.object() : write.live().path("metadata");
                digest.add(write.id().key() + write.action())
                        .add(mayBeRandom ? "" : write.entry().hash());
                digest.add(Json.text(live, "uid"))
                        .add(
                                live.has("generation")
                                        ? Json.text(live, "generation")
                                        : Json.text(live, "resourceVersion"));
            }
            unit.prunes().forEach(prune -> digest.add(prune.id().key()).add(Json.text(prune.metadata(), "uid")));
        }
        return digest.finish();
    }
}
