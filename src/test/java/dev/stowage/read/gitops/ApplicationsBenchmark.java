package dev.stowage.read.gitops;

import static dev.stowage.testing.Yamls.REPOSITORY;
import static dev.stowage.testing.Yamls.application;
import static dev.stowage.testing.Yamls.configMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.programs.Command;
import dev.stowage.testing.Peer;
import dev.stowage.testing.Tree;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Times the real command on 1,000 small Applications of each kind of source: {@code ./dev only ApplicationsBenchmark}. */
class ApplicationsBenchmark {
    private static final int APPLICATIONS = 1_000;

    @ParameterizedTest
    @ValueSource(strings = {"directory", "kustomize", "helm"})
    void render(String source, @TempDir Path folder) {
        StringBuilder applications = new StringBuilder();
        for (int i = 0; i < APPLICATIONS; i++) {
            String name = "app-" + i;
            String objects = configMap(name, "a: b") + configMap(name + "-more", "c: d");
            applications.append(application("argocd", name, ""));
            switch (source) {
                case "helm" ->
                    Tree.chart(
                            folder.resolve(name),
                            "1.0.0",
                            "templates/all.yaml",
                            objects.replace(name, "{{ .Release.Name }}"));
                case "kustomize" ->
                    Tree.add(
                            folder.resolve(name),
                            "all.yaml",
                            objects,
                            "kustomization.yaml",
                            "{resources: [all.yaml], nameSuffix: -prod}");
                default -> Tree.add(folder.resolve(name), "all.yaml", objects);
            }
        }
        Tree.add(folder, "apps.yaml", applications.toString());
        Command stowage = new Command(Path.of("stowage").toAbsolutePath(), System.getenv())
                .args("render", folder.resolve("apps.yaml").toString(), "--source", REPOSITORY + "=" + folder);

        long start = System.nanoTime();
        String output = Peer.output(stowage);
        System.out.printf("%d %s Applications: %.1f s%n", APPLICATIONS, source, (System.nanoTime() - start) / 1e9);

        assertThat(output.lines().filter("kind: ConfigMap"::equals)).hasSize(2 * APPLICATIONS);
    }
}
