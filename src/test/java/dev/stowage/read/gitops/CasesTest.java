package dev.stowage.read.gitops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.cluster.Target;
import dev.stowage.engine.Engine;
import dev.stowage.engine.Setup;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Hook;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Redactor;
import dev.stowage.read.Arguments;
import dev.stowage.render.Rendered;
import dev.stowage.render.Rendering;
import dev.stowage.source.Sources;
import dev.stowage.testing.TestCluster;
import dev.stowage.unit.Options;
import dev.stowage.unit.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Each folder under {@code argocd} and {@code flux} is a repository. Its {@code in.yaml}, or else {@code clusters/prod}, must
 * render to what {@code expected.txt} describes. Run with {@code -Drecord} to write those files anew.
 */
class CasesTest {
    private static final Path RESOURCES = Path.of("src/test/resources");

    @TestFactory
    Stream<DynamicTest> cases() {
        return Stream.of("argocd", "flux")
                .flatMap(format -> Folders.walk(RESOURCES.resolve(format), _ -> false).stream())
                .map(folder ->
                        DynamicTest.dynamicTest(RESOURCES.relativize(folder).toString(), () -> run(folder)));
    }

    private static void run(Path folder) throws IOException {
        Path input = folder.resolve(Files.exists(folder.resolve("in.yaml")) ? "in.yaml" : "clusters/prod");
        // A copy lies in no git checkout, whatever this project does.
        Path copy = TestCluster.PROGRAMS.workspace().scratch("case");
        org.apache.commons.io.file.PathUtils.copyDirectory(folder, copy);
        Redactor redactor = new Redactor();
        Map<String, Path> mapped =
                Map.of("https://git.example.com/platform.git", copy, "https://mapped.example.com", copy);
        Sources sources =
                new Sources(TestCluster.PROGRAMS, redactor, new Sources.Options(mapped, true, List.of(), true));
        Engine engine = new Engine(new Setup(
                TestCluster.PROGRAMS, sources, Target.none(), Options.DEFAULTS, redactor, "", List.of(), _ -> {}));
        Rendering rendering =
                engine.render(engine.read(Arguments.of(copy.resolve(folder.relativize(input)), "in", "default")));
        String actual = describe(rendering).replace(copy + "/", "").replace(copy.toString(), ".");
        Path expected = folder.resolve("expected.txt");
        if (Boolean.getBoolean("record")) {
            Files.writeString(expected, actual);
        }
        assertThat(actual).isEqualTo(Files.readString(expected));
    }

    private static String describe(Rendering rendering) {
        Stream<String> findings = rendering.findings().stream()
                .map(finding -> "%s %s at %s: %s"
                        .formatted(finding.severity(), finding.rule(), finding.origin(), finding.message()))
                .sorted();
        return Stream.concat(rendering.units().stream().skip(1).flatMap(CasesTest::describe), findings)
                .collect(Collectors.joining("\n", "", "\n"));
    }

    private static Stream<String> describe(Rendered rendered) {
        Unit unit = rendered.unit();
        String heading = "unit " + unit.id()
                + part("traits", new TreeSet<>(unit.traits()))
                + part("release", unit.helmRelease())
                + part(
                        "after",
                        unit.dependsOn().stream()
                                .map(other -> other.unit() + (other.ready() ? " is ready" : ""))
                                .toList())
                + part("awaits", unit.alsoAwaits())
                + part("timeout", unit.timeout())
                + part("user", unit.user());
        Stream<Manifest> objects =
                Stream.concat(rendered.items().stream().map(item -> item.manifest()), rendered.hooks().stream());
        return Stream.concat(Stream.of(heading), objects.map(CasesTest::describe));
    }

    private static String describe(Manifest object) {
        Hints hints = object.hints();
        Hook hook = hints.hook();
        ObjectNode rest = object.editMetadata(metadata -> metadata.remove(List.of("name", "namespace")))
                .body()
                .remove(List.of("apiVersion", "kind"));
        if (rest.path("metadata").isEmpty()) {
            rest.remove("metadata");
        }
        return "  " + object.id() + " from " + object.origin()
                + part("flags", new TreeSet<>(hints.flags()))
                + part("wave", hints.wave())
                + (hook == null ? "" : " hook=" + new TreeSet<>(hook.events()) + new TreeSet<>(hook.deletions()))
                + part(
                        "ignores",
                        Stream.concat(hints.ignoredFields().stream(), hints.ignoredManagers().stream())
                                .toList())
                + part("health", hints.health())
                + (rest.isEmpty() ? "" : "\n    " + rest);
    }

    private static String part(String name, @Nullable Object value) {
        return List.of("null", "", "[]", "0").contains(String.valueOf(value)) ? "" : " " + name + "=" + value;
    }
}
