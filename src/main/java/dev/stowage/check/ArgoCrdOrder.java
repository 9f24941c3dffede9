package dev.stowage.check;

import static java.util.Objects.requireNonNull;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.read.argocd.ArgoCd;
import dev.stowage.read.argocd.SyncHints;
import dev.stowage.render.Rendered;
import dev.stowage.unit.Unit;
import java.util.List;
import java.util.stream.Stream;

/** Argo CD syncs Applications side by side, and fails one whose dry run meets a kind that another is yet to define. */
record ArgoCrdOrder(Repository repository, Providers providers) implements Prediction {
    @Override
    public Stream<Finding> about(Rendered rendered) {
        Unit unit = rendered.unit();
        if (repository.toolOf(rendered) != Tool.ARGOCD || retries(unit)) {
            return Stream.empty();
        }
        return providers
                .foreignKindsIn(rendered)
                .filter(use -> !use.object().has(Hints.Flag.AWAIT_KIND))
                .filter(use -> use.providers().stream().noneMatch(provider -> precedes(provider, unit)))
                .map(use -> Finding.refusal(
                                "crd-order",
                                "on a new cluster, Argo CD may sync it before its CRD, which comes from "
                                        + use.providers().getFirst().name())
                        .about(use.object())
                        .evidence(List.of("no sync wave orders the two Applications, and this one sets no retry"))
                        .remedy(Edits.syncOption(unit, "SkipDryRunOnMissingResource=true")
                                + "\n      retry: {limit: 10}"));
    }

    private static boolean retries(Unit unit) {
        Manifest definition = unit.definition();
        return definition != null && Json.number(definition.body(), "spec", "syncPolicy", "retry", "limit") != 0;
    }

    /** Waves order the two Applications, or those above them, that one parent defines. */
    private boolean precedes(Unit provider, Unit user) {
        return providers.before(user).contains(provider.id())
                || providers.lineage(provider).stream()
                        .anyMatch(first -> providers.lineage(user).stream()
                                .anyMatch(then -> first.parent() != null
                                        && first.parent().equals(then.parent())
                                        && !first.id().equals(then.id())
                                        && isEarlierWave(first, then)));
    }

    private boolean isEarlierWave(Unit first, Unit then) {
        Manifest one = writtenFor(first);
        Manifest other = writtenFor(then);
        return one.id().equals(other.id())
                ? Json.text(one.body(), "spec", "strategy", "type").equals("RollingSync")
                : SyncHints.wave(one) < SyncHints.wave(other);
    }

    /** The ApplicationSet that generated the unit's Application, or else that Application. */
    private Manifest writtenFor(Unit unit) {
        Manifest definition = requireNonNull(unit.definition());
        return repository.now().units().stream()
                .filter(parent -> parent.unit().id().equals(unit.parent()))
                .flatMap(parent -> parent.revision().get().objects().stream())
                .filter(object -> object.kind().equals(ArgoCd.APPLICATION_SET)
                        && object.origin().equals(definition.origin()))
                .findFirst()
                .orElse(definition);
    }
}
