package dev.stowage.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.programs.Program;
import dev.stowage.testing.TestCluster;
import dev.stowage.testing.Tree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Stowage and the real kubectl read the same files. */
class KubectlParityTest {
    private static final Program KUBECTL = new Program(
            "kubectl",
            List.of("version", "--client"),
            Pattern.compile("v1\\.3"),
            "kubernetes-client=" + Program.DEFAULT_KUBERNETES,
            (_, _) -> Optional.empty());

    private record Reading(String text, Optional<JsonNode> kubectl, Optional<JsonNode> stowage) {}

    @TempDir
    Path folder;

    private final Samples samples = new Samples();

    @Test
    void scalarsKeysAndMergesMeanTheSame() {
        Stream<String> scalars = Stream.of(
                        "y n yes No ON off oN True TRUE tRUE ~ null Null nULL 0644 0o17 0x1F 0b11 -0b11 1_000 089 1e3 1.0 1.10 .5 1. +1 -0 12:30 = << 2001-12-14 2001-12-14T21:59:43Z 9223372036854775807 9223372036854775808 123456789012345678901234567890 .inf -.INF .nan 1e999"
                                .split(" ", -1))
                .flatMap(scalar -> Stream.of("v: " + scalar, "v: '" + scalar + "'", "v: [" + scalar + "]"));
        Stream<String> structures = Stream.of(
                "{on: 1, 0x10: 2, 1.50: 3, 2001-12-14: 4}",
                "~: 1",
                "a: {b: 1}\na: {c: 2}",
                "m: &m {a: 1, b: 1}\nv: {a: 2, <<: *m, b: 2}",
                "m: &m {a: 1}\no: &o {a: 2, b: 2}\nv: {<<: [*m, *o]}",
                "v: {'<<': 1}",
                "v: !!str 1\nw: !!int '2'\nx: !!binary aGk=\nz: !custom 3",
                "v:\t1\t# tabs\nw: [1,\t2,\n\t3]\t\nx: \"a\"\t",
                "v: \"\\/\\e\\u00e9\\U0001F600\"",
                "v: |\r\n  a\r\n  b\r\n",
                "v: |+\n  a\n\n",
                "v: |\n  no final line break",
                "v: *nothing",
                "v: {{ template }}");
        assertThat(read(Stream.concat(scalars, structures).toList()))
                .filteredOn(reading -> !reading.stowage().equals(reading.kubectl()))
                .isEmpty();
    }

    @Test
    void whatLooksLikeANumberMeansTheSame() {
        assertThat(read(Stream.generate(() -> "v: " + samples.numberLike())
                        .limit(Samples.ROUNDS)
                        .toList()))
                .filteredOn(reading -> !reading.stowage().equals(reading.kubectl()))
                .isEmpty();
    }

    @Test
    void aMangledDocumentThatBothTakeMeansTheSame() {
        List<Reading> readings = read(Stream.generate(() -> samples.mangled(Samples.DOCUMENT))
                // In {a:} kubectl alone makes the colon part of the key.
                .filter(text -> !text.matches("(?s).*:[,?\\[\\]{}].*"))
                .limit(Samples.ROUNDS)
                .toList());
        assertThat(readings)
                .filteredOn(reading ->
                        reading.kubectl().isPresent() && reading.stowage().isPresent())
                .hasSizeGreaterThan(Samples.ROUNDS / 4)
                .filteredOn(reading -> !reading.stowage().equals(reading.kubectl()))
                .isEmpty();
    }

    @Test
    void kubectlReadsWhatTheWriterWrites() {
        List<JsonNode> trees = Stream.<JsonNode>generate(() -> Json.object().set("v", samples.tree(3)))
                .limit(Samples.ROUNDS)
                .toList();
        List<Reading> readings = read(trees.stream().map(YamlWriter::write).toList());
        for (int i = 0; i < trees.size(); i++) {
            assertThat(readings.get(i).kubectl()).as(readings.get(i).text()).contains(trees.get(i));
        }
    }

    /** Each text becomes the spec of an object in a file of its own. Kubectl goes on past the files it rejects. */
    private List<Reading> read(List<String> specs) {
        List<String> files = new ArrayList<>();
        for (String spec : specs) {
            String indented = spec.replaceAll("(^|\n)(?=[^\n])", "$1  ");
            files.add("apiVersion: example.com/v1\nkind: Sample\nmetadata: {name: s" + files.size() + "}\nspec:\n"
                    + indented);
            Tree.add(folder, files.size() + ".yaml", files.getLast());
        }
        String printed = TestCluster.PROGRAMS
                .command(KUBECTL)
                .args("label", "--local", "-f", folder.toString(), "-o", "json", "read=yes")
                .run()
                .output();
        Map<String, JsonNode> byName = new HashMap<>();
        Yaml.documents(printed, new Origin("kubectl", 1))
                .forEach(document -> byName.put(
                        Json.text(document.value(), "metadata", "name"),
                        document.value().path("spec")));
        List<Reading> readings = new ArrayList<>();
        for (int i = 0; i < specs.size(); i++) {
            readings.add(new Reading(specs.get(i), Optional.ofNullable(byName.get("s" + i)), ours(files.get(i))));
        }
        return readings;
    }

    private static Optional<JsonNode> ours(String file) {
        try {
            return Optional.of(Yaml.documents(file, new Origin("file", 1))
                    .getFirst()
                    .value()
                    .path("spec"));
        } catch (StowageException _) {
            return Optional.empty();
        }
    }
}
