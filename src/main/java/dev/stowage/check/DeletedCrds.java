package dev.stowage.check;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.Origin;
import dev.stowage.render.Rendered;
import dev.stowage.unit.Unit;
import java.util.stream.Stream;

/** Helm deletes a CRD that leaves a release's templates, and Flux one that leaves a Kustomization. Its objects go with it. */
record DeletedCrds(Repository repository, Providers providers) implements Prediction {
    @Override
    public Stream<Finding> about(Rendered unit) {
        Tool tool = repository.toolOf(unit);
        boolean release = repository.isHelmRelease(unit);
        // A unit that did not render may be where the CRD has gone.
        boolean prunes = tool == Tool.FLUX
                && !unit.unit().is(Unit.Trait.NO_PRUNE)
                && repository.now().failed().isEmpty();
        if (!release && !prunes) {
            return Stream.empty();
        }
        return repository.before(unit).stream()
                .flatMap(old -> old.items().stream())
                .filter(item ->
                        item.isCrd() && !item.has(Hints.Flag.IN_CRDS_FOLDER) && !item.has(Hints.Flag.KEEP_ON_PRUNE))
                .filter(item -> item.manifest().annotation("helm.sh/hook").isEmpty())
                .filter(item -> providers.managing(item.id()).stream()
                        .noneMatch(holder ->
                                holder.id().equals(unit.unit().id()) || (!release && holder.helmRelease() == null)))
                .map(item -> finding(unit, item.id(), tool, release));
    }

    private static Finding finding(Rendered unit, ObjectId crd, Tool tool, boolean release) {
        Origin where = unit.items().stream()
                .filter(item -> item.id().equals(crd))
                .map(item -> item.manifest().origin())
                .findFirst()
                .orElse(unit.unit().origin());
        return Finding.refusal(
                        "crd-deleted",
                        tool.title() + " will delete it with all its objects, because it has left "
                                + (release ? "templates/" : "the Kustomization"))
                .about(crd)
                .at(where)
                .remedy("Before the upgrade, run: kubectl annotate crd " + crd.name()
                        + (release ? " helm.sh/resource-policy=keep" : " kustomize.toolkit.fluxcd.io/prune=disabled"));
    }
}
