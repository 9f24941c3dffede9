package dev.stowage.bench;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Text;
import dev.stowage.manifest.Yaml;
import dev.stowage.programs.Parallel;
import dev.stowage.testing.Corpus;
import dev.stowage.testing.Tree;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

/** Times each command and each reader. It runs only by {@code ./dev bench}. */
@TestMethodOrder(MethodOrderer.MethodName.class)
class CommandsBenchmark {
    @TempDir
    Path folder;

    private static Object[] words(String command, List<Object> input, Object... more) {
        return Stream.of(List.<Object>of(command), input, List.of(more))
                .flatMap(List::stream)
                .toArray();
    }

    private static void throughItsLife(Stopwatch watch, List<Object> input) {
        watch.once("render", words("render", input));
        watch.once("check", words("check", input));
        watch.once("plan of the install", words("plan", input));
        watch.once("install", words("apply", input, "--no-wait", "--no-hooks"));
        // The server goes on digesting what it was sent.
        Parallel.sleep(10_000);
        watch.repeatedly("unchanged", words("apply", input, "--no-wait", "--no-hooks"));
        watch.once("status", "status");
    }

    @Test
    void chart() {
        List<Object> input = List.of(new Projects(folder, 1).chart());
        try (Stopwatch watch = new Stopwatch("one small chart", folder)) {
            watch.repeatedly("--version", "--version");
            watch.repeatedly("--help", "--help");
            watch.repeatedly("crd diff", "crd", "diff", "examples/gateway/gateway-api", "examples/gateway-upgrade");
            throughItsLife(watch, input);
            watch.once("delete", "delete", "chart", "--yes");
        }
    }

    @Test
    void platform() {
        Path original = Corpus.resolve("platform.yaml");
        ObjectNode project = Yaml.map(
                Text.read(original).replace("charts/", original.resolveSibling("charts") + "/"), Origin.of(original));
        Path file = Tree.add(folder, "stowage.yaml", project.toString()).resolve("stowage.yaml");
        try (Stopwatch watch = new Stopwatch("platform", folder)) {
            throughItsLife(watch, List.of(file));
            ((ObjectNode) project.at("/units/1"))
                    .putArray("values")
                    .addObject()
                    .putObject("podAnnotations")
                    .put("a", "b");
            Tree.add(folder, "stowage.yaml", project.toString());
            watch.repeatedly("plan of one changed value", "plan", file);
            watch.once("one changed value", "apply", file, "--no-wait", "--no-hooks");
            watch.once("crd diff", "crd", "diff", "live", file);
            watch.once(
                    "delete",
                    words(
                            "delete",
                            project.path("units")
                                    .valueStream()
                                    .<Object>map(unit -> Json.text(unit, "namespace") + "/" + Json.text(unit, "name"))
                                    .toList(),
                            "--yes",
                            "--no-wait",
                            "--no-hooks"));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 1000})
    void units(int count) {
        try (Stopwatch watch = new Stopwatch(count + " folders", folder)) {
            throughItsLife(watch, List.of(new Projects(folder, count).folders()));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"charts", "Argo CD", "Flux", "Kluctl", "Terraform"})
    void readers(String format) {
        Projects projects = new Projects(folder, Integer.getInteger("units", 100));
        Path path = switch (format) {
            case "charts" -> projects.charts();
            case "Argo CD" -> projects.argoCd();
            case "Flux" -> projects.flux();
            case "Kluctl" -> projects.kluctl();
            default -> projects.terraform();
        };
        List<Object> input =
                List.of(path, "--offline", "--source", Projects.REPOSITORY + "=" + folder, "--allow", "foreign-owner");
        try (Stopwatch watch = new Stopwatch(projects.units() + " units of " + format, folder)) {
            watch.once("render", words("render", input));
            watch.once("install", words("apply", input, "--no-wait"));
            watch.repeatedly("unchanged", words("apply", input, "--no-wait"));
        }
    }
}
