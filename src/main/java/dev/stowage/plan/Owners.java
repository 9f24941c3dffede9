package dev.stowage.plan;

import static java.util.Objects.requireNonNull;

import dev.stowage.crd.CrdCopies;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.render.Item;
import dev.stowage.render.Rendered;
import dev.stowage.render.Rendering;
import dev.stowage.state.Entry;
import dev.stowage.unit.Options;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Decides whose copy is applied where several units define one object. */
public final class Owners {
    private record Copy(Rendered unit, Item item) {
        UnitId id() {
            return unit.unit().id();
        }

        boolean wasOwner() {
            return unit.past().entries().stream()
                    .anyMatch(entry ->
                            entry.role() == Entry.Role.OWNED && entry.id().equals(item.id()));
        }
    }

    private final Map<ObjectId, Copy> owners = new HashMap<>();
    private final Map<UnitId, Unit> units = new HashMap<>();
    private final Rendering rendering;
    private final Options options;
    private final Consumer<Finding> findings;

    public Owners(Rendering rendering, Options options, Consumer<Finding> findings) {
        this.rendering = rendering;
        this.options = options;
        this.findings = findings;
        Map<ObjectId, List<Copy>> copies = new LinkedHashMap<>();
        for (Rendered unit : rendering.units()) {
            units.put(unit.unit().id(), unit.unit());
            unit.items().stream()
                    .filter(item -> !item.has(Hints.Flag.SKIP))
                    .forEach(item -> copies.computeIfAbsent(item.id(), _ -> new ArrayList<>(1))
                            .add(new Copy(unit, item)));
        }
        copies.forEach((id, all) -> owners.put(id, all.size() == 1 ? all.getFirst() : choose(all)));
    }

    boolean isDefined(ObjectId id) {
        return owners.containsKey(id);
    }

    public boolean owns(UnitId unit, ObjectId id) {
        Copy owner = owners.get(id);
        return owner != null && owner.id().equals(unit);
    }

    boolean isInRun(UnitId unit) {
        return units.containsKey(unit);
    }

    /** The unit's items, with one copy of each object. */
    public Collection<Item> itemsOf(Rendered unit) {
        Map<ObjectId, Item> items = new LinkedHashMap<>();
        for (Item item : unit.items()) {
            items.put(
                    item.id(),
                    owns(unit.unit().id(), item.id())
                            ? requireNonNull(owners.get(item.id())).item()
                            : item);
        }
        return items.values();
    }

    /** The copies that are applied, of one kind. */
    Stream<Item> ofKind(Kind kind) {
        return owners.values().stream()
                .filter(copy -> copy.item().id().kind().equals(kind)
                        && options.selects(copy.unit().unit()))
                .map(Copy::item);
    }

    private Copy choose(List<Copy> copies) {
        Optional<Copy> incumbent = copies.stream().filter(Copy::wasOwner).findFirst();
        Item item = copies.getFirst().item();
        boolean identical = copies.stream().allMatch(copy -> copy.item().hash().equals(item.hash()));
        boolean settled = copies.stream().allMatch(copy -> copy.unit().novelty() == Rendered.Novelty.RECORDED);
        if (identical || item.id().kind().equals(Kind.NAMESPACE)) {
            return incumbent
                    .or(() -> copies.stream()
                            .filter(copy -> options.selects(copy.unit().unit()))
                            .findFirst())
                    .orElse(copies.getFirst());
        }
        if (settled && incumbent.isPresent() && rendering.project().crdOwners().isEmpty()) {
            return incumbent.get();
        }
        return item.isCrd()
                ? newest(copies)
                : copies.stream().reduce(this::between).orElseThrow();
    }

    private Copy newest(List<Copy> copies) {
        List<CrdCopies.Copy> candidates = copies.stream()
                .map(copy -> new CrdCopies.Copy(copy.id(), copy.item().manifest()))
                .toList();
        CrdCopies.Choice choice =
                CrdCopies.choose(candidates, rendering.project().crdOwners());
        choice.findings().forEach(findings);
        return copies.get(candidates.indexOf(choice.winner()));
    }

    /** Units come after those that define them, so a descendant is always the later. */
    private Copy between(Copy earlier, Copy later) {
        if (descends(later.unit().unit(), earlier.id())) {
            return later;
        }
        Manifest first = earlier.item().manifest();
        Manifest second = later.item().manifest();
        if (first.body().equals(second.body())) {
            return earlier;
        }
        boolean oneUnit = earlier.id().equals(later.id());
        if (!oneUnit
                && first.origin().equals(second.origin())
                && unlabelled(first).equals(unlabelled(second))) {
            findings.accept(Finding.warning(
                            "duplicate-object",
                            "is also included by the unit " + earlier.id().name() + ", which labels it differently")
                    .in(later.id().name())
                    .about(second)
                    .remedy("Include its file in only one of the two."));
            return earlier;
        }
        Finding finding = Finding.refusal(
                        "duplicate-object",
                        oneUnit
                                ? "is defined twice, differently"
                                : "is also defined, differently, by the unit "
                                        + earlier.id().name())
                .in(later.id().name())
                .about(second)
                .evidence(List.of("the other definition is at " + first.origin()))
                .remedy("Remove one of the two, or give it another name.");
        // Helm lets the later of a chart's two win, and users of public charts cannot edit them.
        findings.accept(
                oneUnit && later.unit().unit().helmRelease() != null ? finding.as(Finding.Severity.WARNING) : finding);
        return later;
    }

    private static JsonNode unlabelled(Manifest object) {
        return object.editMetadata(metadata -> metadata.remove("labels")).body();
    }

    private boolean descends(@Nullable Unit unit, UnitId ancestor) {
        return unit != null
                && unit.parent() != null
                && (ancestor.equals(unit.parent()) || descends(units.get(unit.parent()), ancestor));
    }
}
