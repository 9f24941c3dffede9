package dev.stowage.controller;

import dev.stowage.cluster.Request;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Yaml;
import dev.stowage.testing.TestCluster;
import tools.jackson.databind.node.ObjectNode;

/** ServiceAccounts of the test cluster. */
final class Accounts {
    private Accounts() {}

    /** A new namespace, whose default account administers it and may do nothing elsewhere. */
    static String tenant() {
        String namespace = TestCluster.newNamespace();
        grant("RoleBinding", namespace, "default");
        return namespace;
    }

    /** Creates an account, and makes it an administrator through a RoleBinding or a ClusterRoleBinding. */
    static void grant(String binding, String namespace, String account) {
        TestCluster.put(namespace, """
                {apiVersion: v1, kind: ServiceAccount, metadata: {name: %3$s}}
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: %1$s
                metadata: {name: %2$s-%3$s}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: %4$s}
                subjects: [{kind: ServiceAccount, namespace: %2$s, name: %3$s}]
                """.formatted(
                        binding, namespace, account, binding.equals("RoleBinding") ? "admin" : "cluster-admin"));
    }

    static String kubeconfig(String namespace, String account) {
        Request request = Request.create(
                "/api/v1/namespaces/" + namespace + "/serviceaccounts/" + account + "/token", Json.object());
        ObjectNode config = Yaml.map(TestCluster.sandbox().kubeconfig());
        config.withObject("/users/0/user")
                .put("token", Json.text(TestCluster.cluster().send(request), "status", "token"));
        return config.toString();
    }
}
