package dev.stowage.read.flux;

import dev.stowage.cluster.Target;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.read.gitops.Definition;
import dev.stowage.read.gitops.LiveController;
import dev.stowage.unit.Claim;
import dev.stowage.unit.Deployer;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Recognises what Flux still manages. */
public final class FluxDeployer implements Deployer {
    private final Target target;
    private final Map<Kind, LiveController> controllers = new ConcurrentHashMap<>();

    public FluxDeployer(Target target) {
        this.target = target;
    }

    @Override
    public Optional<Claim> claimOn(JsonNode metadata) {
        return claimOn(metadata, Flux.HELM_RELEASE).or(() -> claimOn(metadata, Flux.KUSTOMIZATION));
    }

    Optional<Claim> claimOn(Definition definition) {
        Kind kind = definition.manifest().kind();
        LiveController controller = controller(kind);
        return controller
                .definition(definition.namespace(), definition.name())
                .filter(live -> isActive(live) && controller.actsOn(live))
                .map(_ -> claim(kind, definition.namespace(), definition.name()));
    }

    private Optional<Claim> claimOn(JsonNode metadata, Kind kind) {
        String name = Json.text(metadata, "labels", kind.group() + "/name");
        String namespace = Json.text(metadata, "labels", kind.group() + "/namespace");
        if (name.isEmpty() || namespace.isEmpty()) {
            return Optional.empty();
        }
        LiveController controller = controller(kind);
        // Stowage sets the same labels. Where the definition cannot be read, the field manager tells who did.
        String manager = nameOf(kind);
        boolean written = Json.items(metadata, "managedFields").stream()
                .anyMatch(entry -> Json.text(entry, "manager").equals(manager));
        boolean held = controller
                .definition(namespace, name)
                .map(live -> isActive(live) && !controller.isStopped())
                .orElseGet(() -> written && controller.isHidden(namespace));
        return held ? Optional.of(claim(kind, namespace, name)) : Optional.empty();
    }

    private LiveController controller(Kind kind) {
        return controllers.computeIfAbsent(
                kind, _ -> new LiveController(target, kind, "app.kubernetes.io/component=" + nameOf(kind)));
    }

    private static String nameOf(Kind kind) {
        return kind.equals(Flux.KUSTOMIZATION) ? "kustomize-controller" : "helm-controller";
    }

    private static boolean isActive(ObjectNode live) {
        return !Json.isTrue(live, "spec", "suspend");
    }

    private static Claim claim(Kind kind, String namespace, String name) {
        return new Claim(
                "the Flux " + kind.name() + " " + namespace + "/" + name,
                "Suspend it, after any Kustomization that defines it:\n  flux suspend "
                        + kind.name().toLowerCase(Locale.ROOT) + " " + name + " -n " + namespace
                        + "\nIts objects keep running, also if you delete it while it is suspended.");
    }
}
