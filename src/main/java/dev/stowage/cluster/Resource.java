package dev.stowage.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.ObjectId;
import java.net.URLEncoder;
import java.util.List;

/** One version of one kind, and where the API server serves it. */
public record Resource(Kind kind, String version, String plural, boolean namespaced) {
    public static final Resource CRDS = new Resource(Kind.CRD, "v1", "customresourcedefinitions", false);
    public static final Resource NAMESPACES = new Resource(Kind.NAMESPACE, "v1", "namespaces", false);
    public static final Resource SECRETS = new Resource(Kind.SECRET, "v1", "secrets", true);
    public static final Resource CONFIG_MAPS = new Resource(Kind.CONFIG_MAP, "v1", "configmaps", true);
    public static final Resource CLAIMS = new Resource(Kind.CLAIM, "v1", "persistentvolumeclaims", true);
    public static final Resource PODS = new Resource(Kind.POD, "v1", "pods", true);
    public static final Resource EVENTS = new Resource(new Kind("", "Event"), "v1", "events", true);
    public static final Resource LEASES = new Resource(new Kind("coordination.k8s.io", "Lease"), "v1", "leases", true);

    public static final Resource PROJECTS =
            new Resource(new Kind("stowage.dev", "Project"), "v1alpha1", "projects", true);

    /** The preferred version comes first. */
    public static List<Resource> servedBy(Crd crd) {
        return crd.servedVersions().reversed().stream()
                .map(version -> of(crd, version))
                .toList();
    }

    public static Resource of(Crd crd, String version) {
        return new Resource(crd.kind(), version, crd.plural(), crd.namespaced());
    }

    public String apiVersion() {
        return kind.apiVersion(version);
    }

    /** The path of its objects in a namespace, or in all if that is empty. */
    public String collection(String namespace) {
        return (kind.group().isEmpty() ? "/api/" : "/apis/" + encode(kind.group()) + "/") + encode(version)
                + (namespaced && !namespace.isEmpty() ? "/namespaces/" + encode(namespace) : "") + "/" + encode(plural);
    }

    public String path(String namespace, String name) {
        return collection(namespace) + "/" + encode(name);
    }

    public String path(ObjectId id) {
        return path(id.namespace(), id.name());
    }

    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
