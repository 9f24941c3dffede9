package dev.stowage.bench;

import dev.stowage.testing.Site;
import dev.stowage.testing.Tree;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes projects of many units, each of four objects, in each format. Each method returns what to apply. */
record Projects(Path root, int units) {
    static final String REPOSITORY = "https://example.com/apps";

    private static String objects(String name) {
        return String.join(
                "---\n",
                Site.configMap(name, "k: v"),
                Site.deployment(name, "image: app", ""),
                "apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: %s}\n".formatted(name),
                "apiVersion: v1\nkind: Service\nmetadata: {name: %s}\nspec: {ports: [{port: 80}]}\n".formatted(name));
    }

    Path chart() {
        return Tree.chart(root.resolve("chart"), "1.0.0", "templates/all.yaml", objects("u{{ .Release.Name }}"));
    }

    /** In the pattern, NAME is a unit's name and SPACE its namespace, which ten units share. */
    private String each(String pattern, String separator) {
        return IntStream.range(0, units)
                .mapToObj(n -> pattern.replace("NAME", "u" + n).replace("SPACE", "team" + n / 10))
                .collect(Collectors.joining(separator));
    }

    private Path withFolders(String file, String content) {
        IntStream.range(0, units).forEach(n -> Tree.add(root, "apps/u" + n + "/all.yaml", objects("u" + n)));
        return Tree.add(root, file, content).resolve(file);
    }

    Path folders() {
        return withFolders(
                "stowage.yaml", "name: many\nunits:\n" + each("- {namespace: SPACE, path: apps/NAME}\n", ""));
    }

    Path charts() {
        chart();
        return withFolders(
                "stowage.yaml", "name: many\nunits:\n" + each("- {name: NAME, namespace: SPACE, path: chart}\n", ""));
    }

    Path argoCd() {
        return withFolders("argocd.yaml", each("""
                apiVersion: argoproj.io/v1alpha1
                kind: Application
                metadata: {name: NAME, namespace: argocd}
                spec:
                  source: {repoURL: '%s', path: apps/NAME}
                  destination: {server: 'https://kubernetes.default.svc', namespace: SPACE}
                """.formatted(REPOSITORY), "---\n"));
    }

    Path flux() {
        return withFolders("flux.yaml", """
                apiVersion: source.toolkit.fluxcd.io/v1
                kind: GitRepository
                metadata: {name: apps, namespace: flux-system}
                spec: {url: '%s'}
                ---
                """.formatted(REPOSITORY) + each("""
                apiVersion: kustomize.toolkit.fluxcd.io/v1
                kind: Kustomization
                metadata: {name: NAME, namespace: flux-system}
                spec: {sourceRef: {kind: GitRepository, name: apps}, path: apps/NAME, targetNamespace: SPACE, prune: true}
                """, "---\n"));
    }

    Path kluctl() {
        Tree.add(root, "deployment.yml", "deployments:\n" + each("- path: apps/NAME\n", ""));
        return withFolders(".kluctl.yaml", "discriminator: many\n");
    }

    Path terraform() {
        String releases = each("""
                {"address": "helm_release.NAME", "mode": "managed", "type": "helm_release", "name": "NAME",
                 "values": {"name": "NAME", "namespace": "SPACE", "chart": "%s"}}""".formatted(chart()), ",");
        return withFolders("state.json", """
                {"format_version": "1.0", "terraform_version": "1.9.0", "values": {"root_module": {"resources": [%s]}}}""".formatted(releases));
    }
}
