package dev.stowage.manifest;

/**
 * A kind of object, whatever its API version.
 *
 * @param group empty for the core group
 */
public record Kind(String group, String name) {
    public static final Kind API_SERVICE = new Kind("apiregistration.k8s.io", "APIService");
    public static final Kind CLAIM = new Kind("", "PersistentVolumeClaim");
    public static final Kind CLUSTER_ROLE = new Kind("rbac.authorization.k8s.io", "ClusterRole");
    public static final Kind CLUSTER_ROLE_BINDING = new Kind("rbac.authorization.k8s.io", "ClusterRoleBinding");
    public static final Kind CONFIG_MAP = new Kind("", "ConfigMap");
    public static final Kind CRD = new Kind("apiextensions.k8s.io", "CustomResourceDefinition");
    public static final Kind JOB = new Kind("batch", "Job");
    public static final Kind MUTATING_WEBHOOK =
            new Kind("admissionregistration.k8s.io", "MutatingWebhookConfiguration");
    public static final Kind NAMESPACE = new Kind("", "Namespace");
    public static final Kind POD = new Kind("", "Pod");
    public static final Kind ROLE = new Kind("rbac.authorization.k8s.io", "Role");
    public static final Kind ROLE_BINDING = new Kind("rbac.authorization.k8s.io", "RoleBinding");
    public static final Kind SECRET = new Kind("", "Secret");
    public static final Kind SERVICE = new Kind("", "Service");
    public static final Kind SERVICE_ACCOUNT = new Kind("", "ServiceAccount");
    public static final Kind VALIDATING_WEBHOOK =
            new Kind("admissionregistration.k8s.io", "ValidatingWebhookConfiguration");
    public static final Kind VOLUME = new Kind("", "PersistentVolume");

    public static Kind of(String apiVersion, String name) {
        return new Kind(apiVersion.substring(0, Math.max(0, apiVersion.lastIndexOf('/'))), name);
    }

    public String apiVersion(String version) {
        return group.isEmpty() ? version : group + "/" + version;
    }

    public boolean is(String otherGroup, String otherName) {
        return name.equals(otherName) && group.equals(otherGroup);
    }

    public boolean isWebhookConfiguration() {
        return equals(MUTATING_WEBHOOK) || equals(VALIDATING_WEBHOOK);
    }

    @Override
    public String toString() {
        return group.isEmpty() ? name : name + "." + group;
    }
}
