package dev.stowage.read.flux;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.StowageException;
import dev.stowage.read.Fields;
import dev.stowage.read.ReadContext;
import dev.stowage.read.gitops.Catalog;
import dev.stowage.read.gitops.Definition;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Makes the unit of a Kustomization or HelmRelease, from the fields that the two have in common. */
final class Units {
    private static final Pattern DURATION = Pattern.compile("(\\d{1,9}(?:\\.\\d+)?)(ms|s|m|h)");
    private static final Map<String, Integer> MILLIS = Map.of("ms", 1, "s", 1000, "m", 60_000, "h", 3_600_000);

    private final ReadContext context;
    private final Catalog catalog;
    private final References references;
    private final Artifacts artifacts;
    private final FluxDeployer deployer;

    Units(ReadContext context, Catalog catalog, References references) {
        this.context = context;
        this.catalog = catalog;
        this.references = references;
        this.artifacts = new Artifacts(context, catalog, references);
        this.deployer = new FluxDeployer(context.target());
    }

    static boolean isRemote(Definition definition) {
        return definition.spec().get("kubeConfig").isPresent();
    }

    Unit of(Definition definition) {
        UnitId id = catalog.unitOf(definition.id());
        try {
            references.requireComplete(definition.manifest());
            Fields spec = definition.spec();
            Unit.Builder unit = definition.manifest().kind().equals(Flux.KUSTOMIZATION)
                    ? new Kustomization(definition, context, references, artifacts)
                            .unit(id, PostBuild.isStrict(catalog))
                    : new HelmRelease(definition, context, references, artifacts).unit(id);
            String account = spec.get("serviceAccountName").text();
            return unit.namespace(spec.get("targetNamespace").textOr(definition.namespace()))
                    .user(account.isEmpty() ? "" : "system:serviceaccount:" + definition.namespace() + ":" + account)
                    .timeout(duration(spec.get("timeout")))
                    .trait(Unit.Trait.SUSPENDED, isSuspended(definition))
                    .dependsOn(dependencies(definition))
                    .claim(deployer.claimOn(definition).orElse(null))
                    .build();
        } catch (StowageException e) {
            return definition.failed(id, e).toBuilder()
                    .trait(Unit.Trait.SUSPENDED, isSuspended(definition))
                    .build();
        }
    }

    /** What a suspended Kustomization defines, or one is told not to apply, never reaches Flux either. */
    private static boolean isSuspended(Definition definition) {
        return Json.isTrue(definition.spec().value(), "suspend")
                || definition.definer().is(Unit.Trait.SUSPENDED)
                || definition.manifest().has(Hints.Flag.SKIP);
    }

    private List<Unit.Dependency> dependencies(Definition definition) {
        List<Unit.Dependency> all = new ArrayList<>();
        List<Fields> entries = definition.spec().get("dependsOn").items();
        List<ObjectId> ids = References.dependencies(definition);
        for (int i = 0; i < ids.size(); i++) {
            Optional<Definition> other = catalog.definition(ids.get(i));
            other.ifPresent(found -> all.addAll(on(found)));
            if (other.isEmpty() && catalog.findIfAllowed(ids.get(i)).isEmpty()) {
                context.findings()
                        .accept(Finding.warning(
                                        "unknown-dependency",
                                        "it depends on " + ids.get(i) + ", which is not in this run")
                                .as(catalog.isAllRendered() ? Finding.Severity.WARNING : Finding.Severity.NOTE)
                                .about(definition.id())
                                .at(entries.get(i).origin())
                                .remedy("Correct the name, or make sure that it has been applied."));
            }
            if (entries.get(i).get("readyExpr").isPresent()) {
                context.findings()
                        .accept(Finding.note(
                                        "unsupported",
                                        "readyExpr is not evaluated: the unit waits for its dependency as usual")
                                .about(definition.id())
                                .at(entries.get(i).get("readyExpr").origin()));
            }
        }
        return all;
    }

    /** A Kustomization is ready only when the definitions in its health checks are. */
    private List<Unit.Dependency> on(Definition other) {
        Stream<Definition> checked =
                Kustomization.healthChecks(other).stream().flatMap(id -> catalog.definition(id).stream());
        return Stream.concat(Stream.of(other), checked)
                .filter(definition -> !isRemote(definition)
                        && !definition.manifest().kind().group().startsWith("source."))
                .map(definition -> new Unit.Dependency(catalog.unitOf(definition.id()), waits(definition)))
                .toList();
    }

    static boolean waits(Definition definition) {
        JsonNode spec = definition.spec().value();
        return definition.manifest().kind().equals(Flux.KUSTOMIZATION)
                ? Json.isTrue(spec, "wait") || !Json.items(spec, "healthChecks").isEmpty()
                : !Json.isTrue(spec, "install", "disableWait") && !Json.isTrue(spec, "upgrade", "disableWait");
    }

    private static @Nullable Duration duration(Fields field) {
        if (field.text().isEmpty()) {
            return null;
        }
        if (!DURATION.matcher(field.text()).replaceAll("").isEmpty()) {
            throw field.fault("'" + field.text() + "' is not a duration", "Write it as 90s, 5m or 1h30m.");
        }
        double millis = DURATION.matcher(field.text())
                .results()
                .mapToDouble(part -> Double.parseDouble(part.group(1)) * MILLIS.getOrDefault(part.group(2), 1))
                .sum();
        return millis == 0 ? null : Duration.ofMillis(Math.round(millis));
    }
}
