package dev.stowage.read.argocd;

import dev.stowage.cluster.Target;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.ObjectId;
import dev.stowage.programs.Lazy;
import dev.stowage.read.gitops.Definition;
import dev.stowage.read.gitops.LiveController;
import dev.stowage.unit.Claim;
import dev.stowage.unit.Deployer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Recognises what Argo CD still manages. */
public final class ArgoDeployer implements Deployer {
    private static final String TRACKING = "argocd.argoproj.io/tracking-id";

    private final Lazy<LiveController> controller;

    public ArgoDeployer(Target target) {
        controller = new Lazy<>(() ->
                new LiveController(target, ArgoCd.APPLICATION, "app.kubernetes.io/component=application-controller"));
    }

    @Override
    public Optional<Claim> claimOn(JsonNode metadata) {
        String tracking = Json.text(metadata, "annotations", TRACKING);
        boolean written = Json.items(metadata, "managedFields").stream()
                .anyMatch(entry -> Json.text(entry, "manager").matches("argocd(-application)?-controller"));
        // An id that names another object was copied by some controller, and Argo CD ignores it.
        boolean tracked = tracking.contains(":") && tracking.endsWith("/" + Json.text(metadata, "name"));
        String owner = tracked
                ? tracking.substring(0, tracking.indexOf(':'))
                : written && tracking.isEmpty() ? Json.text(metadata, "labels", "app.kubernetes.io/instance") : "";
        if (owner.isEmpty()) {
            return Optional.empty();
        }
        int split = owner.indexOf('_');
        String namespace = owner.substring(0, Math.max(0, split));
        String name = owner.substring(split + 1);
        LiveController argo = controller.get();
        if (!argo.isInstalled() || argo.isHidden(namespace)) {
            return Optional.of(new Claim(
                    "the Argo CD Application " + name + ", which cannot be seen from here",
                    "In the cluster where Argo CD runs, remove the Application's finalizers and then delete it."
                            + " Once it is gone, run this with --allow foreign-owner."));
        }
        return argo.definition(namespace, name).filter(_ -> !argo.isStopped()).map(ArgoDeployer::claim);
    }

    /** Argo CD marks no CRD, so an Application that is still in the cluster holds its whole unit. */
    Optional<Claim> claimOn(Definition application) {
        LiveController argo = controller.get();
        return argo.definition(application.namespace(), application.name())
                .filter(argo::actsOn)
                .map(ArgoDeployer::claim);
    }

    private static Claim claim(ObjectNode application) {
        ObjectId id = ObjectId.of(application);
        String kubectl = "kubectl -n " + id.namespace();
        List<String> steps = new ArrayList<>();
        if (!Json.text(application, "metadata", "annotations", TRACKING).isEmpty()) {
            steps.add("Hand over the Application that defines this one first, or it will come back.");
        }
        steps.add("Remove the Application and leave its objects running:");
        Json.items(application, "metadata", "ownerReferences").stream()
                .filter(owner -> Json.text(owner, "kind").equals(ArgoCd.APPLICATION_SET.name()))
                .forEach(set -> steps.add("  " + kubectl + " delete applicationsets.argoproj.io "
                        + Json.text(set, "name") + " --cascade=orphan"));
        steps.add("  " + kubectl + " patch applications.argoproj.io " + id.name()
                + " --type merge -p '{\"metadata\":{\"finalizers\":null}}'");
        steps.add("  " + kubectl + " delete applications.argoproj.io " + id.name());
        return new Claim("the Argo CD Application " + id.namespace() + "/" + id.name(), String.join("\n", steps));
    }
}
