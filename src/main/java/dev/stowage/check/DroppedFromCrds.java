package dev.stowage.check;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Hints;
import dev.stowage.render.Rendered;
import java.util.stream.Stream;

/** Flux applies nothing but CRDs from a chart's {@code crds/}. */
record DroppedFromCrds(Repository repository, Providers providers) implements Prediction {
    @Override
    public Stream<Finding> about(Rendered unit) {
        return unit.items().stream()
                .filter(item ->
                        item.has(Hints.Flag.IN_CRDS_FOLDER) && !item.isCrd() && repository.toolOf(unit) == Tool.FLUX)
                .filter(item -> providers.managing(item.id()).isEmpty())
                .map(
                        item -> Finding.warning(
                                        "dropped-from-crds", "Flux drops it, because it is in crds/ and is not a CRD")
                                .about(item.manifest())
                                .remedy(
                                        "Move it to the chart's templates/. If the chart is not yours, copy it into a Kustomization's folder."));
    }
}
