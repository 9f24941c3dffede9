package dev.stowage.controller;

import static java.util.Objects.requireNonNull;

import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Kubeconfig;
import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Origin;
import java.util.HashMap;
import java.util.Map;

/** The controller's own cluster, and each remote one for as long as a Project holds the very same kubeconfig. */
final class Destinations {
    final Destination local;
    private final Map<String, Destination> byKubeconfig = new HashMap<>();
    private final Map<String, String> heldBy = new HashMap<>();

    Destinations(Cluster own) {
        local = new Destination(own);
    }

    synchronized Destination remote(Spec project, String kubeconfig, Origin origin) {
        String digest = Digest.of(kubeconfig);
        if (!digest.equals(heldBy.get(project.id()))) {
            release(project);
        }
        Destination destination = byKubeconfig.computeIfAbsent(
                digest, _ -> new Destination(new Cluster(Kubeconfig.supplied(kubeconfig, origin))));
        heldBy.put(project.id(), digest);
        return destination;
    }

    synchronized void release(Spec project) {
        String digest = heldBy.remove(project.id());
        if (digest != null && !heldBy.containsValue(digest)) {
            requireNonNull(byKubeconfig.remove(digest)).cluster.close();
        }
    }
}
