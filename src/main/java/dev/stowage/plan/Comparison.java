package dev.stowage.plan;

import static java.util.Objects.requireNonNull;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Resource;
import dev.stowage.crd.CrdChange;
import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.render.Item;
import dev.stowage.render.Rendered;
import dev.stowage.state.Entry;
import dev.stowage.state.Stamp;
import dev.stowage.unit.Options;
import dev.stowage.unit.Unit;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Decides, for each object in one unit's source, whether and how it is written. */
final class Comparison {
    private final Scene scene;
    private final Rendered rendered;
    private final Unit unit;
    private final Cluster cluster;
    private final Desired desired;
    private final Map<ObjectId, Entry> recorded;

    Comparison(Scene scene, Rendered rendered, Map<ObjectId, Entry> recorded) {
        this.scene = scene;
        this.rendered = rendered;
        this.recorded = recorded;
        this.unit = rendered.unit();
        this.cluster = scene.cluster().as(unit.user());
        this.desired = new Desired(rendered, scene.findings());
    }

    /** The change, if it can be told from the record and the live metadata alone. */
    Optional<Change> quickly(Item item) {
        boolean owned = scene.owners().owns(unit.id(), item.id());
        if (item.has(Hints.Flag.SKIP)
                || item.has(Hints.Flag.DELETE)
                || (!owned && !item.id().kind().equals(Kind.NAMESPACE))) {
            return Optional.of(new Change.Unchanged(entry(item, Entry.Role.SHARED), item));
        }
        Entry before = recorded.get(item.id());
        return scene.survey()
                .metadata(item.id())
                .filter(live -> before != null
                        && before.hash().equals(item.hash())
                        && before.matches(live)
                        && (before.role() == Entry.Role.SHARED
                                ? !(item.isCrd() && CrdUpgrades.isAppointed(scene, unit, item.id()))
                                : owned && before.role() == Entry.Role.OWNED))
                .map(_ -> new Change.Unchanged(requireNonNull(before).with(item.flags()), item));
    }

    /** With {@code rehearse}, the server is asked; it cannot judge an object whose CRD is about to change. */
    Change inFull(Item item, boolean rehearse, CrdUpgrades crds) {
        Optional<Resource> served = scene.live().find(item.id().kind(), item.version());
        ObjectNode live = scene.survey()
                .metadata(item.id())
                .flatMap(_ -> served.or(() -> scene.live().find(item.id().kind())))
                .flatMap(resource -> cluster.find(resource, item.id()))
                .orElse(null);
        Manifest source = desired.cleaned(item.manifest());
        JsonNode metadata = live == null ? Json.object() : live.path("metadata");
        if (item.id().kind().equals(Kind.NAMESPACE)
                && (!scene.owners().owns(unit.id(), item.id()) || isAnothers(item.id(), metadata))) {
            return sharedNamespace(item, source, live);
        }
        Entry entry = entry(item, Entry.Role.OWNED);
        // With no record to answer to, an object keeps whichever stamp it has.
        Manifest marked = desired.marked(
                source, scene.options().crds() == Options.Crds.ONLY ? Stamp.unitOf(metadata) : Optional.of(unit.id()));
        if (live == null || metadata.has("deletionTimestamp")) {
            DryRun verdict = rehearse && served.isPresent()
                    ? DryRun.create(
                            cluster,
                            served.get(),
                            marked,
                            scene.survey().namespaces().isAbsent(item.id().namespace()),
                            warningsAbout(marked))
                    : DryRun.guess(marked, null);
            return new Change.Write(
                    entry, Change.Action.CREATE, marked, manager(), live, verdict.after(), verdict.rejection(), null);
        }
        scene.redactor().learn(live);
        if (item.has(Hints.Flag.CREATE_ONLY)) {
            return new Change.Unchanged(entry.seenAs(metadata), item);
        }
        Manifest sent = scene.leftAlone().respect(marked, live);
        if (item.isCrd()) {
            return crd(item, sent, live, crds);
        }
        DryRun verdict = served.map(resource -> Strategy.around(
                        sent,
                        live,
                        tried -> DryRun.update(cluster, resource, tried, live, manager(), warningsAbout(sent))))
                .filter(answer -> rehearse || answer.rejection() == null)
                .orElseGet(() -> DryRun.guess(sent, live));
        ApiException rejection = verdict.rejection();
        if (rejection != null && rejection.isImmutable()) {
            return new Change.Write(
                    entry.pending(metadata),
                    Change.Action.RECREATE,
                    marked,
                    manager(),
                    live,
                    verdict.after(),
                    rejection,
                    null);
        }
        return update(item, sent, live, verdict, null);
    }

    private Change crd(Item item, Manifest sent, ObjectNode live, CrdUpgrades crds) {
        JsonNode metadata = live.path("metadata");
        Change.Unchanged leftToItsOwner =
                new Change.Unchanged(entry(item, Entry.Role.SHARED).seenAs(metadata), item);
        if (CrdUpgrades.haveSameSpec(sent.body(), live)) {
            return isAnothers(item.id(), metadata)
                    ? leftToItsOwner
                    : update(item, sent, live, DryRun.guess(sent, live), null);
        }
        CrdChange change = crds.plan(unit, sent, live, !isOurs(item.id(), metadata));
        Manifest first = change.first();
        if (first == null && change.last() == null) {
            return change.findings().stream().anyMatch(Finding::blocks)
                    ? new Change.Unchanged(entry(item, Entry.Role.OWNED), item)
                    : leftToItsOwner;
        }
        DryRun verdict = first == null
                ? DryRun.guess(sent, live)
                : DryRun.update(cluster, Resource.CRDS, first, live, manager(), _ -> {});
        return update(
                item,
                sent,
                live,
                change.last() == null ? verdict : new DryRun(sent.body(), false, verdict.rejection()),
                change);
    }

    private Change update(Item item, Manifest sent, ObjectNode live, DryRun verdict, @Nullable CrdChange crd) {
        Entry entry = entry(item, Entry.Role.OWNED);
        Entry before = recorded.get(item.id());
        boolean certain = verdict.rejection() == null && (crd == null || crd.last() == null);
        boolean sourceChanged = before != null && !before.hash().equals(item.hash());

        boolean same = certain && Trees.essence(verdict.after(), true).equals(Trees.essence(live, true));
        // A guess cannot show a removal, and a field that keeps its value may still change hands.
        boolean sameOwners = verdict.exact()
                && FieldSet.of(verdict.after(), this::isOurEntry).equals(FieldSet.of(live, this::isOurEntry));
        if (same && (!sourceChanged || sameOwners)) {
            return new Change.Unchanged(entry.seenAs(live.path("metadata")), item);
        }
        boolean marksOnly =
                certain && !same && Trees.essence(verdict.after(), false).equals(Trees.essence(live, false));
        Change.Action action = marksOnly ? Change.Action.ADOPT : Change.Action.UPDATE;
        return new Change.Write(
                entry.pending(live.path("metadata")),
                action,
                sent,
                manager(),
                live,
                verdict.after(),
                verdict.rejection(),
                crd);
    }

    /** Each sharer applies under a name of its own, so that none removes another's labels. */
    private Change sharedNamespace(Item item, Manifest source, @Nullable ObjectNode live) {
        Entry entry = entry(item, Entry.Role.SHARED);
        boolean bare = Json.at(source.body(), "metadata", "labels").isEmpty()
                && Json.at(source.body(), "metadata", "annotations").isEmpty();
        if (live == null ? bare : Trees.covers(live, source.body())) {
            return new Change.Unchanged(live == null ? entry : entry.seenAs(live.path("metadata")), item);
        }
        String manager = Stamp.MANAGER + "-" + Digest.of(unit.id().toString()).substring(0, 8);
        return new Change.Write(
                entry,
                Change.Action.UPDATE,
                source,
                manager,
                live,
                DryRun.guess(source, live).after(),
                null,
                null);
    }

    /** Whether a unit outside this run, or another Helm release, holds it. */
    private boolean isAnothers(ObjectId id, JsonNode metadata) {
        return scene.neighbours()
                .unitHolding(id, metadata)
                .or(() -> scene.neighbours().releaseHolding(metadata))
                .isPresent();
    }

    /** Helm leaves no mark on what it installs from {@code crds/}, so an unmarked CRD goes with the release. */
    private boolean isOurs(ObjectId id, JsonNode metadata) {
        Entry before = recorded.get(id);
        boolean unmarked =
                Stamp.unitOf(metadata).isEmpty() && Stamp.releaseOf(metadata).isEmpty();
        return Stamp.isOf(metadata, unit)
                || (unmarked && (before == null ? rendered.past().isHelms() : before.role() == Entry.Role.OWNED));
    }

    /** What the server says of a CRD is for its authors. */
    private Consumer<String> warningsAbout(Manifest object) {
        return object.isCrd()
                ? _ -> {}
                : text -> scene.findings()
                        .accept(Finding.note("server-warning", text)
                                .in(unit.name())
                                .about(object));
    }

    Manifest hook(Manifest hook) {
        return desired.cleaned(hook);
    }

    private boolean isOurEntry(JsonNode managedFields) {
        return Json.text(managedFields, "manager").equals(manager());
    }

    private String manager() {
        return Stamp.managerOf(unit);
    }

    private static Entry entry(Item item, Entry.Role role) {
        return new Entry(item.id(), item.apiVersion(), role, item.flags(), item.hash(), "", "", "");
    }
}
