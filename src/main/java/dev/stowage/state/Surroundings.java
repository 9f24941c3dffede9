package dev.stowage.state;

import dev.stowage.cluster.Apis;
import dev.stowage.manifest.Digest;
import java.util.Map;
import java.util.Set;

/**
 * What a unit's charts learned from the cluster while they were rendered.
 *
 * @param groups the API groups they may ask about; {@link #ALL_GROUPS} among them stands for any
 * @param capabilities a digest of the cluster's version and of what it serves in those groups
 * @param lookups a digest of each object or list they looked up, by API path
 */
public record Surroundings(Set<String> groups, String capabilities, Map<String, String> lookups) {
    public static final String ALL_GROUPS = "*";
    public static final Surroundings NONE = new Surroundings(Set.of(), "", Map.of());

    public static String capabilities(Set<String> groups, Apis apis) {
        Digest digest = new Digest().add(apis.kubeVersion());
        apis.resources().stream()
                .filter(resource -> groups.contains(ALL_GROUPS)
                        || groups.contains(resource.kind().group()))
                .map(resource -> resource.apiVersion() + "/" + resource.kind().name())
                .sorted()
                .forEach(digest::add);
        return digest.finish();
    }

    public boolean fits(Apis apis) {
        return capabilities.isEmpty() || capabilities.equals(capabilities(groups, apis));
    }

    public Surroundings withLookups(Map<String, String> other) {
        return new Surroundings(groups, capabilities, other);
    }
}
