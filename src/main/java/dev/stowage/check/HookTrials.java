package dev.stowage.check;

import static java.util.Objects.requireNonNull;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.cluster.Target;
import dev.stowage.engine.Setup;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Hook;
import dev.stowage.manifest.Manifest;
import dev.stowage.programs.Parallel;
import dev.stowage.render.BuiltIn;
import dev.stowage.render.Rendered;
import dev.stowage.render.Rendering;
import dev.stowage.state.Revision;
import dev.stowage.unit.Options;
import dev.stowage.unit.Unit;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An install runs only some hooks, and one that is rejected holds up its whole unit. So all are tried beforehand. */
final class HookTrials {
    private HookTrials() {}

    /** Gives each rejection as the failure of a write. */
    static List<Finding> judge(Rendering rendering, Setup setup) {
        if (setup.options().crds() == Options.Crds.ONLY) {
            return List.of();
        }
        List<Map.Entry<String, Manifest>> hooks = rendering.units().stream()
                .filter(unit ->
                        setup.options().selects(unit.unit()) && !unit.unit().is(Unit.Trait.NO_HOOKS))
                .flatMap(unit -> unit.hooks().stream()
                        .filter(HookTrials::mayRun)
                        .map(hook -> Map.entry(unit.unit().name(), hook)))
                .toList();
        return Parallel.map(
                        hooks,
                        Cluster.WIDTH,
                        hook -> rejection(hook.getValue(), setup.target()).map(finding -> finding.in(hook.getKey())))
                .stream()
                .flatMap(Optional::stream)
                .toList();
    }

    static Rendered without(Rendered unit, List<Finding> rejections) {
        Revision whole = unit.revision().get();
        Revision rest = new Revision(
                whole.objects().stream()
                        .filter(object -> !object.isHook()
                                || rejections.stream()
                                        .noneMatch(rejection -> object.id().equals(rejection.object())))
                        .toList(),
                whole.chart());
        return new Rendered(
                unit.unit(),
                unit.past(),
                unit.novelty(),
                unit.inputs(),
                unit.items(),
                unit.definitions(),
                () -> rest,
                unit.repeat());
    }

    private static boolean mayRun(Manifest hook) {
        return requireNonNull(hook.hints().hook()).events().stream().anyMatch(event -> event != Hook.Event.TEST);
    }

    /** In the default namespace, as its own may not exist yet. A custom resource's CRD may be about to change. */
    private static Optional<Finding> rejection(Manifest hook, Target sandbox) {
        Optional<Resource> resource = sandbox.apis()
                .find(hook.kind(), hook.version())
                .filter(served -> BuiltIn.isGroup(served.kind().group()));
        try {
            resource.ifPresent(served -> sandbox.cluster()
                    .send(Request.create(
                                    served.collection("default"),
                                    hook.inNamespace(served.namespaced() ? "default" : "")
                                            .body())
                            .with("fieldValidation", "Strict")
                            .dryRun()
                            .metadataOnly()));
            return Optional.empty();
        } catch (ApiException e) {
            return Optional.of(e.toFinding().about(hook)).filter(_ -> e.isInvalid());
        }
    }
}
