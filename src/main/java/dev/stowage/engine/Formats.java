package dev.stowage.engine;

import dev.stowage.read.ReadContext;
import dev.stowage.read.Reader;
import dev.stowage.read.argocd.ArgoCd;
import dev.stowage.read.argocd.ArgoDeployer;
import dev.stowage.read.flux.Flux;
import dev.stowage.read.flux.FluxDeployer;
import dev.stowage.read.kluctl.KluctlReader;
import dev.stowage.read.terraform.TerraformReader;
import dev.stowage.unit.Deployer;
import dev.stowage.unit.Expander;
import java.util.List;

/** The other tools whose files and marks Stowage reads. A new format is one line here. */
final class Formats {
    private Formats() {}

    static List<Reader> readers() {
        return List.of(new KluctlReader(), new TerraformReader());
    }

    static List<Expander> expanders(ReadContext context) {
        return List.of(new ArgoCd(context), new Flux(context));
    }

    static List<Deployer> deployers(ReadContext context) {
        return List.of(new ArgoDeployer(context.target()), new FluxDeployer(context.target()));
    }
}
