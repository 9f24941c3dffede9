package dev.stowage.check;

import dev.stowage.guard.EmptyUnit;
import dev.stowage.manifest.Finding;
import dev.stowage.render.Rendered;
import java.util.stream.Stream;

/** No other tool objects to a unit that renders nothing. */
record HealthyButEmpty(Repository repository) implements Prediction {
    @Override
    public Stream<Finding> about(Rendered unit) {
        Tool tool = repository.toolOf(unit);
        String shown = switch (tool) {
            case ARGOCD -> "Synced and Healthy";
            case FLUX -> "Ready";
            case HELM, TERRAFORM -> "deployed";
            case STOWAGE -> "";
        };
        return EmptyUnit.check(unit).filter(_ -> !shown.isEmpty()).stream()
                .map(empty -> empty.evidence(Stream.concat(
                                        empty.evidence().stream(),
                                        Stream.of(tool.title() + " will show it as " + shown + " all the same"))
                                .toList())
                        .remedy(
                                empty.evidence().isEmpty()
                                        ? "Correct its path or values, or remove it."
                                        : empty.remedy()));
    }
}
