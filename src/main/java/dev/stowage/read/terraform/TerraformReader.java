package dev.stowage.read.terraform;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.StowageException;
import dev.stowage.read.Input;
import dev.stowage.read.ReadContext;
import dev.stowage.read.Reader;
import dev.stowage.unit.Claim;
import dev.stowage.unit.Content;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The output of {@code terraform show -json}: one unit for each instance of a {@code helm_release}. */
public final class TerraformReader implements Reader {
    @Override
    public boolean recognises(Input input) {
        if (Files.isDirectory(input.path()) || input.fileName().matches("(?i).*\\.ya?ml")) {
            return false;
        }
        return Input.isZip(input.path())
                || (input.documents().get().size() == 1
                        && Snapshot.isOne(input.documents().get().getFirst().value()));
    }

    @Override
    public List<Unit> read(Input input, ReadContext context) {
        if (!input.values().isEmpty()) {
            throw new StowageException(
                    input.origin(),
                    "values were given, but Terraform's releases have their own",
                    "Remove -f and --set.");
        }
        Snapshot snapshot = Snapshot.read(input);
        snapshot.releases().forEach(release -> ReleaseValues.hideSecrets(release, context.redactor()));
        List<Release> releases = snapshot.ofOneCluster(context);
        if (releases.isEmpty()) {
            context.findings()
                    .accept(Finding.note("no-releases", "it holds no helm_release")
                            .at(input.origin()));
        }
        Map<UnitId, Release> byId = new HashMap<>();
        for (Release release : releases) {
            Release twin = byId.put(release.id(), release);
            if (twin != null) {
                throw release.fault(
                        "installs the release " + release.id() + ", as " + twin.address() + " does",
                        "If they are for different clusters, give each its own plan with terraform plan -target.");
            }
        }
        Ordering ordering = new Ordering(snapshot.configuration(), releases);
        Path folder = input.path().toAbsolutePath().resolveSibling("");
        return releases.stream()
                .map(release -> unit(release, new ReleaseChart(release, folder, context), ordering.before(release)))
                .toList();
    }

    private static Unit unit(Release release, ReleaseChart chart, List<Release> before) {
        long timeout = Json.number(release.attributes(), "timeout");
        return Unit.builder(release.id(), release.origin(), new Content.Deferred(chart::content))
                .helmRelease(release.id())
                .dependsOn(before.stream()
                        .map(other -> new Unit.Dependency(other.id(), other.waits()))
                        .toList())
                .trait(Unit.Trait.WAIT, release.waits())
                .trait(Unit.Trait.NO_HOOKS, release.is("disable_webhooks"))
                .trait(Unit.Trait.RESETS_VALUES, release.is("reset_values"))
                // Terraform hands a chart's Applications to the cluster's own controller.
                .trait(Unit.Trait.NO_EXPAND, true)
                .timeout(timeout > 0 ? Duration.ofSeconds(timeout) : null)
                .claim(
                        new Claim(
                                "Terraform, as " + release.address(),
                                "To upgrade only its CRDs, add --crds only. To take it over, run terraform state rm '"
                                        + release.address()
                                        + "', remove it from the configuration, and apply this same JSON with --allow foreign-owner."))
                .build();
    }
}
