package dev.stowage.check;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.read.argocd.SyncHints;
import dev.stowage.render.BuiltIn;
import dev.stowage.render.Item;
import dev.stowage.render.Rendered;
import dev.stowage.unit.Unit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Argo CD's and Flux's force deletes an object to create it anew, whatever data goes with it. */
record ForceRecreates(Repository repository) implements Prediction {
    private static final String RULE = "force-recreates";
    private static final String FLUX_FORCE = "kustomize.toolkit.fluxcd.io/force";

    @Override
    public Stream<Finding> about(Rendered unit) {
        Stream<Manifest> objects =
                unit.items().stream().filter(item -> !item.has(Hints.Flag.SKIP)).map(Item::manifest);
        return switch (repository.toolOf(unit)) {
            case ARGOCD -> objects.flatMap(object -> underArgoCd(object, SyncHints.of(unit.unit())).stream());
            case FLUX ->
                objects.filter(ForceRecreates::holdsVolume).flatMap(object -> underFlux(object, unit.unit()).stream());
            case HELM, TERRAFORM, STOWAGE -> Stream.empty();
        };
    }

    /** Force counts only on the object itself. With Replace, a CRD or Namespace is updated in place. */
    private static Optional<Finding> underArgoCd(Manifest object, SyncHints options) {
        boolean replaced = options.option(object, "Replace").equals("true");
        boolean container = object.isCrd() || object.kind().equals(Kind.NAMESPACE);
        if (!new SyncHints(List.of()).option(object, "Force").equals("true")
                || (container ? replaced : !holdsVolume(object))) {
            return Optional.empty();
        }
        Finding finding = replaced
                ? Finding.refusal(
                        RULE, "with Force and Replace, Argo CD deletes it, and its data, whenever it syncs it")
                : Finding.warning(RULE, "with Force, Argo CD deletes it, and its data, when an update is rejected");
        return Optional.of(
                finding.about(object).remedy("Remove Force=true from its argocd.argoproj.io/sync-options annotation."));
    }

    private static Optional<Finding> underFlux(Manifest object, Unit unit) {
        boolean marked = object.annotation(FLUX_FORCE).equalsIgnoreCase("enabled")
                || object.label(FLUX_FORCE).equalsIgnoreCase("enabled");
        return Optional.of(Finding.warning(
                                RULE, "with force, Flux deletes it, and its data, when an immutable field changes")
                        .about(object)
                        .remedy(
                                marked
                                        ? "Remove its " + FLUX_FORCE + " mark."
                                        : "Remove force: true from " + Edits.definitionOf(unit, "Kustomization")
                                                + ", and annotate the objects that need it with " + FLUX_FORCE
                                                + ": enabled."))
                .filter(_ -> unit.helmRelease() == null && (marked || object.has(Hints.Flag.RECREATE)));
    }

    /** A claim, a volume, or a custom resource that asks for storage. A StatefulSet's claims outlive it unless it says otherwise. */
    private static boolean holdsVolume(Manifest object) {
        JsonNode spec = object.body().path("spec");
        return List.of(Kind.CLAIM, Kind.VOLUME).contains(object.kind())
                || Json.text(spec, "persistentVolumeClaimRetentionPolicy", "whenDeleted")
                        .equals("Delete")
                || (!BuiltIn.isGroup(object.kind().group())
                        && (spec.findValue("volumeClaimTemplate") != null
                                || spec.findValues("storage").stream().anyMatch(storage -> storage.has("size"))));
    }
}
