package dev.stowage.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Yaml;
import dev.stowage.read.gitops.Folders;
import dev.stowage.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

/**
 * Each folder under {@code kluctl/cases} and {@code terraform/cases} is one input. Its {@code case.yaml} gives the
 * arguments and variables, and either every object that it renders, with some fields, or words of the error.
 */
class RenderCasesTest {
    private static final Path RESOURCES = Path.of("src/test/resources");

    @TestFactory
    Stream<DynamicTest> cases(@TempDir Path copy) throws IOException {
        // A copy lies in no git checkout, whatever this project does.
        for (String format : List.of("kluctl", "terraform")) {
            PathUtils.copyDirectory(RESOURCES.resolve(format), copy.resolve(format));
        }
        return Stream.of("kluctl/cases", "terraform/cases")
                .flatMap(cases -> Folders.walk(copy.resolve(cases), _ -> false).stream())
                .map(folder -> DynamicTest.dynamicTest(copy.relativize(folder).toString(), () -> run(folder)));
    }

    private static void run(Path folder) {
        ObjectNode expected = Yaml.map(folder.resolve("case.yaml"));
        Path input = Files.exists(folder.resolve("plan.json")) ? folder.resolve("plan.json") : folder;
        Stream<String> more =
                Json.texts(expected, "arguments").stream().map(text -> text.replace("CASE", folder.toString()));
        Cli.Run run = Cli.offline(
                Json.textMap(expected, "environment"),
                Stream.concat(Stream.of("render", input, "-o", "json"), more).toArray());
        if (expected.has("fails")) {
            run.expect(1, Json.texts(expected, "fails").toArray(String[]::new));
            return;
        }
        ObjectNode objects = Json.parse(run.expect(0).out().getBytes(UTF_8));
        assertThat(objects.propertyNames())
                .containsExactlyInAnyOrderElementsOf(expected.path("objects").propertyNames());
        expected.path("objects")
                .forEachEntry((id, fields) -> fields.forEachEntry(
                        (pointer, value) -> assertThat(objects.path(id).at(pointer))
                                .as(folder.getFileName() + ": " + id + pointer)
                                .isEqualTo(value)));
    }
}
