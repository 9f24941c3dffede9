package dev.stowage.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class YamlTest {
    private static final Origin FILE = new Origin("file", 1);
    private static final String CLEAN = "name: café 😀\nscript: |\n  one\n  two\n---\nlist: [1, 2.5]\n";

    private final Samples samples = new Samples();

    private static List<JsonNode> values(String text) {
        return Yaml.documents(text, FILE).stream().map(Document::value).toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void aFileThatWindowsSavedReadsAsTheCleanOne(String charset) throws IOException {
        byte[] saved = ("\uFEFF" + CLEAN.replace("\n", "\r\n")).getBytes(Charset.forName(charset));
        assertThat(values(Text.read(new ByteArrayInputStream(saved), FILE))).isEqualTo(values(CLEAN));
    }

    static Stream<String> retyped() {
        return Stream.of(
                "---\n---\n# nothing\n--- # comment\n" + CLEAN + "---\n\n",
                "%YAML 1.1\n---\n" + CLEAN + "...\n",
                "# a comment\n%YAML 1.2\n---\n" + CLEAN,
                CLEAN.replace("---\n", "---\n\uFEFF"),
                CLEAN.replace("---\n", "\uFEFF---\n"),
                CLEAN.replace("\n", "\r"),
                CLEAN.replace(": ", ":\t").replace(", ", ",\n\t"),
                "{\n\t\"name\": \"café 😀\", \"script\": \"one\\ntwo\\n\"}\n{\"list\": [1.0, 25e-1]}");
    }

    @ParameterizedTest
    @MethodSource("retyped")
    void anotherSpellingReadsAsTheCleanOne(String text) {
        assertThat(values(text)).isEqualTo(values(CLEAN));
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                Arguments.of(
                        "a: 1\n---\nb:\n\tc: hunter2\n", "file:4: invalid YAML: a tab where only spaces may stand"),
                Arguments.of(
                        "a:\n\u00A0\u00A0b: hunter2\n", "file:2: a key starts with the invisible character U+00A0"),
                Arguments.of("a: 1\nb: \"hunter2\nc: 3\n", "file:2: invalid YAML"),
                Arguments.of("a: 1\nb hunter2\nc: 3\n", "file:2: invalid YAML"),
                Arguments.of("a: 1\nb: *hunter2\n", "file:2: an alias has no anchor"),
                Arguments.of("a: 1\nb: !hunter2!x y\n", "file:2: invalid YAML"),
                Arguments.of("a: 1\nb: {{ hunter2 }}\n", "file:2: a key must be text"),
                Arguments.of("a: 1\nb: hunter2\u001b\n", "file:2: the control character U+001B"),
                Arguments.of("```yaml\na: hunter2\n```\n", "file:1: the file has the ``` of a Markdown block"),
                Arguments.of("a: 1\nb:\u00A0hunter2\nc: 2\n", "file:2: the blank after a colon"),
                Arguments.of("a: 1\n--- b: hunter2\n", "file:2: only a comment may follow ---"),
                Arguments.of(
                        "a: 1\n<<<<<<< HEAD\nb: hunter2\n=======\nb: 3\n>>>>>>> other\n",
                        "file:2: the file has an unresolved merge conflict"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultIsNamedAtItsLineWithoutQuotingIt(String text, String message) {
        assertThatThrownBy(() -> values(text)).hasMessageStartingWith(message).hasMessageNotContaining("hunter2");
    }

    @Test
    void textInAnOldCodePageIsRefusedAtItsLine() {
        byte[] saved = "a: 1\nb: café\n".getBytes(Charset.forName("windows-1252"));
        assertThatThrownBy(() -> Text.read(new ByteArrayInputStream(saved), FILE))
                .hasMessageStartingWith("file:2: the text is not valid UTF-8");
    }

    @Test
    void whatIsWrittenReadsBackTheSame() {
        for (int round = 0; round < 4 * Samples.ROUNDS; round++) {
            JsonNode tree = Json.object().set("v", samples.tree(3));
            String written = YamlWriter.write(tree);
            assertThat(values(written + "---\n" + written)).as(written).containsExactly(tree, tree);
            assertThat(values(new String(Json.bytes(tree), UTF_8))).containsExactly(tree);
        }
    }

    @Test
    void anyTextIsReadOrRefusedAtALineThatItHas() {
        for (int round = 0; round < 10 * Samples.ROUNDS; round++) {
            String text = round % 2 == 0
                    ? samples.mangled(samples.mangled(Samples.DOCUMENT))
                    : samples.text() + samples.text() + samples.text();
            int lines = text.split("\\R", -1).length + 1;
            try {
                for (Document document : Yaml.documents(text, FILE)) {
                    assertThat(document.originOf("copy", "text").line())
                            .as(text)
                            .isBetween(1, lines);
                }
            } catch (StowageException e) {
                assertThat(e.toFinding().origin().line()).as(text).isBetween(1, lines);
            }
        }
    }
}
