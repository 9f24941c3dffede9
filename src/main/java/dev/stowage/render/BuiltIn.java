package dev.stowage.render;

import dev.stowage.manifest.Kind;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is known of Kubernetes' own kinds without a cluster to ask. */
public final class BuiltIn {
    private static final Set<String> GROUPS = Stream.concat(
                    Stream.of("", "apps", "autoscaling", "batch", "extensions", "policy"),
                    Stream.of(
                                    "admissionregistration",
                                    "apiextensions",
                                    "apiregistration",
                                    "authentication",
                                    "authorization",
                                    "certificates",
                                    "coordination",
                                    "discovery",
                                    "events",
                                    "flowcontrol.apiserver",
                                    "internal.apiserver",
                                    "networking",
                                    "node",
                                    "rbac.authorization",
                                    "resource",
                                    "scheduling",
                                    "storage",
                                    "storagemigration")
                            .map(group -> group + ".k8s.io"))
            .collect(Collectors.toSet());

    private static final Pattern CLUSTER_SCOPED = Pattern.compile(
            "Cluster.*|.*Class|.*WebhookConfiguration|.*AdmissionPolicy(Binding)?|APIService|CertificateSigningRequest|CSIDriver|CSINode"
                    + "|CustomResourceDefinition|FlowSchema|IPAddress|Namespace|Node|PersistentVolume|PodSecurityPolicy"
                    + "|PriorityLevelConfiguration|ResourceSlice|ServiceCIDR|StorageVersion(Migration)?|VolumeAttachment");

    private BuiltIn() {}

    public static boolean isGroup(String group) {
        return GROUPS.contains(group);
    }

    /** Empty for a kind that is not built in. */
    static Optional<Boolean> isNamespaced(Kind kind) {
        return isGroup(kind.group())
                ? Optional.of(!CLUSTER_SCOPED.matcher(kind.name()).matches())
                : Optional.empty();
    }
}
