package dev.stowage.render;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Helm follows a values schema's references to any file or server, and quotes what it finds in its errors. */
final class ValuesSchemas {
    private static final Set<String> REFERENCES = Set.of("$ref", "$dynamicRef", "$recursiveRef", "$schema");
    /** A place in the same file, or a meta-schema that Helm has built in. */
    private static final Pattern INWARD =
            Pattern.compile("#.*|https?://json-schema\\.org/(draft-0[467]/|draft/(2019-09|2020-12)/)?schema#?");

    private ValuesSchemas() {}

    /** Whether checking the values of this chart and its dependencies reads nothing outside it. */
    static boolean areSelfContained(Path chart) {
        try (Stream<Path> files = Files.walk(chart, FileVisitOption.FOLLOW_LINKS)) {
            return files.allMatch(file -> file.endsWith("values.schema.json")
                    ? pointsInward(Json.MAPPER.readTree(Text.read(file)))
                    : !file.toString().endsWith(".tgz"));
        } catch (IOException | UncheckedIOException | JacksonException _) {
            return false;
        }
    }

    private static boolean pointsInward(JsonNode schema) {
        return REFERENCES.stream()
                        .map(schema::path)
                        .filter(JsonNode::isString)
                        .allMatch(target -> INWARD.matcher(target.asString()).matches())
                && schema.valueStream().allMatch(ValuesSchemas::pointsInward);
    }
}
