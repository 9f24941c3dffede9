package dev.stowage.check;

import dev.stowage.manifest.Manifest;
import dev.stowage.unit.Claim;
import dev.stowage.unit.Unit;
import java.util.Optional;

/** What deploys a unit today. */
public enum Tool {
    HELM("Helm"),
    TERRAFORM("Terraform"),
    ARGOCD("Argo CD"),
    FLUX("Flux"),
    STOWAGE("Stowage");

    private final String title;

    Tool(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    /** The tool whose own files define the unit, if any does. */
    static Optional<Tool> defining(Unit unit) {
        Manifest definition = unit.definition();
        String group = definition == null ? "" : definition.kind().group();
        if (group.equals("argoproj.io")) {
            return Optional.of(ARGOCD);
        }
        if (group.endsWith(".toolkit.fluxcd.io")) {
            return Optional.of(FLUX);
        }
        Claim claim = unit.claim();
        return claim != null && claim.owner().startsWith(TERRAFORM.title) ? Optional.of(TERRAFORM) : Optional.empty();
    }
}
