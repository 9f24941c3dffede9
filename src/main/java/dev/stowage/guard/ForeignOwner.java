package dev.stowage.guard;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.plan.Change;
import dev.stowage.plan.Neighbours;
import dev.stowage.plan.UnitPlan;
import dev.stowage.unit.Claim;
import dev.stowage.unit.Deployer;
import dev.stowage.unit.Options;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An object that something else still manages would be fought over, and pruned by whichever lets go first. */
record ForeignOwner(Options options, Neighbours neighbours, List<Deployer> deployers) implements Rule {
    private static final String ID = "foreign-owner";

    @Override
    public Stream<Finding> judge(UnitPlan unit) {
        if (options.crds() == Options.Crds.ONLY) {
            return Stream.empty();
        }
        Claim whole = unit.unit().claim();
        if (whole != null) {
            return Stream.of(byDeployer(whole).at(unit.unit().origin()));
        }
        Map<Finding, List<Manifest>> claimed = new LinkedHashMap<>();
        for (Change.Write write : unit.writes()) {
            ObjectNode live = write.live();
            if (live != null && !write.manifest().isCrd() && !write.id().kind().equals(Kind.NAMESPACE)) {
                owner(write.id(), live.path("metadata"))
                        .ifPresent(finding -> claimed.computeIfAbsent(finding, _ -> new ArrayList<>())
                                .add(write.manifest()));
            }
        }
        // A preview beside a running controller would otherwise say the same of every object.
        return claimed.entrySet().stream()
                .flatMap(group -> group.getValue().stream()
                        .limit(group.getKey().blocks() ? Long.MAX_VALUE : 1)
                        .map(group.getKey()::about));
    }

    private Optional<Finding> owner(ObjectId id, JsonNode metadata) {
        return deployers.stream()
                .flatMap(deployer -> deployer.claimOn(metadata).stream())
                .findFirst()
                .map(this::byDeployer)
                .or(() -> neighbours
                        .unitHolding(id, metadata)
                        .map(unit -> refusal(
                                "the unit " + unit, "Remove it from that unit, or run 'stowage forget " + unit + "'.")))
                .or(() -> neighbours
                        .releaseHolding(metadata)
                        .map(release -> refusal(
                                "the Helm release " + release,
                                "Name this unit " + release.name() + " in the namespace " + release.namespace()
                                        + " to take the release over.")));
    }

    private Finding byDeployer(Claim claim) {
        Finding finding = Finding.refusal(ID, "is managed by " + claim.owner()).remedy(claim.handover());
        return options.has(Options.Switch.PREVIEW) ? finding.as(Finding.Severity.NOTE) : finding;
    }

    private static Finding refusal(String owner, String wayForward) {
        return Finding.refusal(ID, "belongs to " + owner)
                .remedy(wayForward + " To take the object anyway, pass --allow " + ID + ".");
    }
}
