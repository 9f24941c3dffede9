package dev.stowage.testing;

import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Manifests;
import dev.stowage.manifest.Origin;
import java.util.Locale;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** One test's namespace in the shared cluster. */
public record Live(String namespace) {
    public static Live create() {
        return new Live(TestCluster.newNamespace());
    }

    public String group() {
        return namespace + ".example.com";
    }

    public Optional<ObjectNode> configMap(String name) {
        return TestCluster.cluster().find(Request.get(Resource.CONFIG_MAPS.path(namespace, name)));
    }

    public ObjectNode crd() {
        return TestCluster.cluster().send(Request.get(Resource.CRDS.path("", "widgets." + group())));
    }

    /** Applies one ConfigMap as another tool would. */
    public ObjectNode putAs(String manager, String configMap) {
        Manifest object = Manifests.parse(configMap, new Origin("test", 1)).getFirst();
        return TestCluster.cluster()
                .send(Request.apply(Resource.CONFIG_MAPS.path(namespace, object.name()), object.body(), manager));
    }

    /** The CRD of another tool's definitions, which takes any fields. */
    public static String openCrd(String group, String version, String kind) {
        return """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: %4$ss.%1$s}
                spec:
                  group: %1$s
                  scope: Namespaced
                  names: {kind: %3$s, plural: %4$ss}
                  versions:
                    - {name: %2$s, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
                ---
                """.formatted(group, version, kind, kind.toLowerCase(Locale.ROOT));
    }
}
