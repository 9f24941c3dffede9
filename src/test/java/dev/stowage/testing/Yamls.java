package dev.stowage.testing;

import java.nio.file.Path;

/** Small objects that many tests need. Each ends with a document separator. */
public final class Yamls {
    public static final String REPOSITORY = "https://git.example.com/platform.git";

    private Yamls() {}

    /** Defines Widget. {@code spec} is the rest of its spec's schema, in flow style. */
    public static String crd(String group, String spec) {
        return """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: widgets.%1$s}
                spec:
                  group: %1$s
                  scope: Namespaced
                  names: {kind: Widget, plural: widgets}
                  versions:
                    - name: v1
                      served: true
                      storage: true
                      schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, %2$s} } } }
                ---
                """.formatted(group, spec);
    }

    public static String crd(String group) {
        return crd(group, "properties: {size: {type: integer} }");
    }

    public static String widget(String group) {
        return "apiVersion: %s/v1\nkind: Widget\nmetadata: {name: w}\nspec: {size: 1}\n---\n".formatted(group);
    }

    public static String configMap(String name, String data) {
        return "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: %s}\ndata: {%s}\n---\n".formatted(name, data);
    }

    /** It deploys the repository's folder of its name into its own namespace. {@code more} is one further line of its spec. */
    public static String application(String namespace, String name, String more) {
        return """
                apiVersion: argoproj.io/v1alpha1
                kind: Application
                metadata: {name: %2$s, namespace: %1$s}
                spec:
                  source: {repoURL: "%3$s", path: %2$s}
                  destination: {name: in-cluster, namespace: %1$s}
                  %4$s
                ---
                """.formatted(namespace, name, REPOSITORY, more);
    }

    public static String gitRepository(String namespace) {
        return """
                apiVersion: source.toolkit.fluxcd.io/v1
                kind: GitRepository
                metadata: {name: repo, namespace: %s}
                spec: {url: "%s"}
                ---
                """.formatted(namespace, REPOSITORY);
    }

    /** Like {@link #application}. */
    public static String kustomization(String namespace, String name, String more) {
        return """
                apiVersion: kustomize.toolkit.fluxcd.io/v1
                kind: Kustomization
                metadata: {name: %2$s, namespace: %1$s}
                spec:
                  sourceRef: {kind: GitRepository, name: repo}
                  path: ./%2$s
                  targetNamespace: %1$s
                  prune: true
                  %3$s
                ---
                """.formatted(namespace, name, more);
    }

    /** Like {@link #application}. */
    public static String helmRelease(String namespace, String name, String more) {
        return """
                apiVersion: helm.toolkit.fluxcd.io/v2
                kind: HelmRelease
                metadata: {name: %2$s, namespace: %1$s}
                spec:
                  chart: {spec: {chart: ./%2$s, sourceRef: {kind: GitRepository, name: repo}}}
                  %3$s
                ---
                """.formatted(namespace, name, more);
    }

    /** A plan with one {@code helm_release}, whose further attributes are JSON members that start with a comma. */
    public static String terraformPlan(String namespace, Path chart, String more) {
        return """
                {"format_version": "1.2", "planned_values": {"root_module": {"resources": [{
                  "address": "helm_release.app", "mode": "managed", "type": "helm_release", "name": "app",
                  "values": {"name": "app", "namespace": "%s", "chart": "%s"%s}}]}}}
                """.formatted(namespace, chart, more);
    }
}
