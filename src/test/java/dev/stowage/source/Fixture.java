package dev.stowage.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.manifest.Redactor;
import dev.stowage.programs.Command;
import dev.stowage.programs.Lazy;
import dev.stowage.programs.Program;
import dev.stowage.programs.Programs;
import dev.stowage.programs.Workspace;
import dev.stowage.testing.TestGit;
import dev.stowage.testing.Tree;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A user with a home and a cache of their own, so that no test sees the developer's credentials. */
abstract class Fixture {
    private static final Programs INSTALLED = new Programs(new Workspace(System.getenv()), true, _ -> {});

    @TempDir
    Path root;

    final Redactor redactor = new Redactor();
    final Map<String, String> variables = new HashMap<>();
    private final List<Workspace> workspaces = new ArrayList<>();
    private final Lazy<SourcePool> pool =
            new Lazy<>(() -> new SourcePool(programs().workspace()));

    @AfterEach
    void removeScratch() {
        workspaces.forEach(Workspace::close);
    }

    Map<String, String> environment() {
        Map<String, String> all = new HashMap<>(Map.of(
                "PATH", System.getenv("PATH"),
                "HOME", Workspace.createPrivate(root.resolve("home")).toString(),
                "GIT_CONFIG_NOSYSTEM", "1"));
        all.putAll(variables);
        return all;
    }

    Programs programs() {
        workspaces.add(new Workspace(environment()));
        return new Programs(workspaces.getLast(), false, _ -> {});
    }

    /** A new run. */
    Sources run(Sources.Options options) {
        return new Sources(programs(), redactor, options);
    }

    Sources online() {
        return run(new Sources.Options(Map.of(), false, List.of(), false));
    }

    Sources offline() {
        return run(new Sources.Options(Map.of(), true, List.of(), false));
    }

    /** A new run of a tenant, in a process that all of a test's tenants share. */
    Sources tenant() {
        return pool.get().visit(Instant.now()).confined(programs(), redactor);
    }

    Fetcher fetcher() {
        return new Fetcher(programs(), redactor, pool.get().visit(Instant.now()), Fetcher.Mode.ONLINE, List.of());
    }

    String helm(String... arguments) {
        return succeed(new Command(INSTALLED.path(Program.HELM), environment()).args(arguments));
    }

    Path repository(String name) {
        TestGit.run(root, "init", "-q", "-b", "main", name);
        return root.resolve(name);
    }

    String render(ChartFiles chart) {
        return helm("template", "r", chart.folder().toString(), "--include-crds");
    }

    /** A chart of one ConfigMap, which shows its name and version. */
    Path chart(String folder, String name, String version, String moreMetadata) {
        return Tree.lay(
                root.resolve(folder),
                "Chart.yaml",
                "apiVersion: v2\nname: %s\nversion: %s\n%s".formatted(name, version, moreMetadata),
                "templates/map.yaml",
                "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Chart.Name }}-{{ .Chart.Version }}\n");
    }

    Path pack(Path chart, Path into) {
        String said = helm("package", chart.toString(), "-d", into.toString());
        return Path.of(said.substring(said.lastIndexOf(": ") + 2));
    }

    static String succeed(Command command) {
        Command.Result result = command.run();
        assertThat(result.failed()).as(result.errors()).isFalse();
        return result.output().strip();
    }
}
