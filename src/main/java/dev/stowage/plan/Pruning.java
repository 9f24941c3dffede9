package dev.stowage.plan;

import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.render.Rendered;
import dev.stowage.state.Entry;
import dev.stowage.state.Stamp;
import dev.stowage.unit.Options;
import dev.stowage.unit.Unit;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Decides what becomes of the objects that have left one unit's source. */
record Pruning(Scene scene, Rendered rendered, boolean deletesUnit) {
    /** Empty if the object is gone, or is no longer this unit's to delete. */
    Optional<Change> of(Entry entry) {
        Unit unit = rendered.unit();
        Optional<Resource> resource = scene.live().find(entry.id().kind());
        if (resource.isEmpty() && scene.live().unavailable().contains(entry.apiVersion())) {
            return keep(entry, "its API does not answer");
        }
        return scene.survey()
                .metadata(entry.id())
                .filter(live -> Stamp.isOf(live, unit)
                        && (entry.uid().isEmpty() || entry.uid().equals(Json.text(live, "uid"))))
                .flatMap(live -> decide(entry, entry.as(Entry.Role.LEAVING).pending(live), live));
    }

    /** For an object that the source asks to have deleted, whoever made it. */
    Optional<Change> requested(Entry entry) {
        return scene.survey()
                .metadata(entry.id())
                .flatMap(live -> decide(entry, entry.pending(live), live))
                .filter(Change.Prune.class::isInstance);
    }

    private Optional<Change> decide(Entry entry, Entry leaving, JsonNode live) {
        Optional<String> reason = reasonToKeep(entry, live);
        return reason.isPresent()
                ? keep(entry, reason.get())
                : scene.live().find(entry.id().kind()).map(resource -> new Change.Prune(leaving, resource, live));
    }

    private Optional<String> reasonToKeep(Entry entry, JsonNode live) {
        Kind kind = entry.id().kind();
        Options options = scene.options();
        if (!scene.rendering().failed().isEmpty()) {
            return Optional.of("a unit failed to render, and may define it now");
        }
        if (kind.equals(Kind.CRD)) {
            return options.has(Options.Switch.DELETE_CRDS)
                    ? Optional.empty()
                    : Optional.of("a CRD goes only with --delete-crds");
        }
        if (entry.flags().contains(deletesUnit ? Hints.Flag.KEEP_ON_DELETE : Hints.Flag.KEEP_ON_PRUNE)
                || entry.flags().contains(Hints.Flag.SKIP)
                || KeepMarks.areOn(live, deletesUnit)) {
            return Optional.of("it carries a keep mark");
        }
        if (!deletesUnit && rendered.unit().is(Unit.Trait.NO_PRUNE)) {
            return Optional.of("its unit does not prune");
        }
        if ((kind.equals(Kind.CLAIM) || kind.equals(Kind.VOLUME)) && !options.has(Options.Switch.DELETE_VOLUMES)) {
            return Optional.of("a volume goes only with --delete-volumes");
        }
        return Optional.empty();
    }

    private static Optional<Change> keep(Entry entry, String reason) {
        return Optional.of(new Change.Keep(entry.as(Entry.Role.KEPT), reason));
    }
}
