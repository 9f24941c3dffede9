package dev.stowage.cluster;

import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Parallel;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The kinds a cluster serves, or will serve once some CRDs are applied. Immutable. */
public final class Apis {
    private static final String AGGREGATED = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,"
            + "application/json;g=apidiscovery.k8s.io;v=v2beta1;as=APIGroupDiscoveryList";

    private final String kubeVersion;
    /** The preferred version of each kind comes first. */
    private final Map<Kind, List<Resource>> byKind;

    private final Set<String> unavailable;

    /** The unavailable API versions are those whose aggregated server does not answer. */
    public Apis(String kubeVersion, Collection<Resource> resources, Set<String> unavailable) {
        this.kubeVersion = kubeVersion;
        this.unavailable = Set.copyOf(unavailable);
        byKind = new LinkedHashMap<>();
        resources.forEach(resource ->
                byKind.computeIfAbsent(resource.kind(), _ -> new ArrayList<>()).add(resource));
    }

    /** Three requests, whatever the number of groups. */
    public static Apis discover(Cluster cluster) {
        return discover(cluster, versionOf(cluster));
    }

    /** It is asked alone, so that the requests after it share its connection. */
    static String versionOf(Cluster cluster) {
        return Json.text(cluster.send(Request.get("/version")), "gitVersion");
    }

    static Apis discover(Cluster cluster, String version) {
        Future<ObjectNode> core =
                Parallel.start(() -> cluster.send(Request.get("/api").accepting(AGGREGATED)));
        ObjectNode groups = cluster.send(Request.get("/apis").accepting(AGGREGATED));
        List<Resource> resources = new ArrayList<>();
        Set<String> unavailable = new HashSet<>();
        for (ObjectNode reply : List.of(Parallel.join(core), groups)) {
            if (!Json.text(reply, "kind").equals("APIGroupDiscoveryList")) {
                throw new StowageException(
                        "Kubernetes " + version + " has no aggregated discovery",
                        "Stowage needs Kubernetes 1.29 or later.");
            }
            reply.path("items").forEach(group -> read(group, resources, unavailable));
        }
        return new Apis(version, resources, unavailable);
    }

    private static void read(JsonNode group, List<Resource> resources, Set<String> unavailable) {
        String name = Json.text(group, "metadata", "name");
        for (JsonNode version : group.path("versions")) {
            String versionName = Json.text(version, "version");
            if (Json.text(version, "freshness").equals("Stale")) {
                unavailable.add(name + "/" + versionName);
            }
            for (JsonNode resource : version.path("resources")) {
                String kind = Json.text(resource, "responseKind", "kind");
                if (!kind.isEmpty()) {
                    resources.add(new Resource(
                            new Kind(name, kind),
                            versionName,
                            Json.text(resource, "resource"),
                            Json.text(resource, "scope").equals("Namespaced")));
                }
            }
        }
    }

    /** Each CRD replaces what was known of its kind. */
    public Apis with(Collection<Crd> crds) {
        Map<Kind, List<Resource>> all = new LinkedHashMap<>(byKind);
        for (Crd crd : crds) {
            all.put(crd.kind(), Resource.servedBy(crd));
        }
        return new Apis(kubeVersion, all.values().stream().flatMap(List::stream).toList(), unavailable);
    }

    /** Adds those whose kinds are not known yet. */
    public Apis orElse(Collection<Resource> more) {
        return new Apis(
                kubeVersion,
                Stream.concat(
                                resources().stream(),
                                more.stream().distinct().filter(resource -> !byKind.containsKey(resource.kind())))
                        .toList(),
                unavailable);
    }

    /** Such as {@code v1.34.3}. */
    public String kubeVersion() {
        return kubeVersion;
    }

    /** The 34 of 1.34. */
    public int minorVersion() {
        return Integer.parseInt(kubeVersion.replaceFirst("^v?\\d+\\.(\\d+).*", "$1"));
    }

    public Optional<Resource> find(Kind kind, String version) {
        return versionsOf(kind).stream()
                .filter(r -> r.version().equals(version))
                .findFirst();
    }

    /** In the preferred version. */
    public Optional<Resource> find(Kind kind) {
        return versionsOf(kind).stream().findFirst();
    }

    public List<Resource> versionsOf(Kind kind) {
        return byKind.getOrDefault(kind, List.of());
    }

    public Set<Kind> kinds() {
        return byKind.keySet();
    }

    public List<Resource> resources() {
        return byKind.values().stream().flatMap(List::stream).toList();
    }

    public Set<String> unavailable() {
        return unavailable;
    }

    /** What a chart finds in {@code .Capabilities.APIVersions}: each group/version, and each group/version/Kind. */
    public SortedSet<String> capabilities() {
        SortedSet<String> capabilities = new TreeSet<>();
        for (Resource resource : resources()) {
            capabilities.add(resource.apiVersion());
            capabilities.add(resource.apiVersion() + "/" + resource.kind().name());
        }
        return capabilities;
    }
}
