package dev.stowage.check;

import dev.stowage.render.Rendered;
import dev.stowage.render.Rendering;
import dev.stowage.unit.Unit;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What predictions judge. All of it was rendered anew, so every item has its body at hand.
 *
 * @param earlier the units at {@code --from}; empty without it
 * @param usual deploys the units that no tool's own files define
 */
record Repository(Rendering now, List<Rendered> earlier, Tool usual) {
    Tool toolOf(Rendered rendered) {
        Unit unit = rendered.unit();
        boolean needsRelease = usual == Tool.HELM || usual == Tool.TERRAFORM;
        return Tool.defining(unit).orElse(needsRelease && unit.helmRelease() == null ? Tool.STOWAGE : usual);
    }

    /** Whether its tool upgrades it as a Helm release. */
    boolean isHelmRelease(Rendered unit) {
        return unit.unit().helmRelease() != null
                && Set.of(Tool.HELM, Tool.TERRAFORM, Tool.FLUX).contains(toolOf(unit));
    }

    /** The same unit at {@code --from}. */
    Optional<Rendered> before(Rendered unit) {
        return earlier.stream()
                .filter(old -> old.unit().id().equals(unit.unit().id()))
                .findFirst();
    }
}
