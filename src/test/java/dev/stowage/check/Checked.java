package dev.stowage.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.manifest.Json;
import dev.stowage.testing.Cli;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** One run of {@code stowage check}, which starts a sandbox of its own. A test therefore packs many cases into one. */
record Checked(int code, JsonNode report) {
    static Checked run(Object... arguments) {
        Cli.Run run = Cli.offline(
                Map.of(),
                Stream.concat(Stream.of("check", "-o", "json"), Stream.of(arguments))
                        .toArray());
        assertThat(run.out()).as(run.all()).startsWith("{");
        return new Checked(run.code(), Json.parse(run.out().getBytes(UTF_8)));
    }

    /** Each as its severity, rule and unit, and its object if it has one. */
    List<String> findings() {
        return Json.items(report, "findings").stream()
                .map(finding -> Stream.of("severity", "rule", "unit", "object")
                        .map(key -> Json.text(finding, key))
                        .collect(Collectors.joining(" "))
                        .strip())
                .toList();
    }

    /** The place, evidence and remedy of the one finding about this unit or object. */
    String about(String subject) {
        List<JsonNode> found = Json.items(report, "findings").stream()
                .filter(finding -> Json.text(finding, "unit").equals(subject)
                        || Json.text(finding, "object").equals(subject))
                .toList();
        assertThat(found).as(report.path("findings").toPrettyString()).hasSize(1);
        JsonNode finding = found.getFirst();
        return Json.text(finding, "file") + ":" + Json.text(finding, "line") + "\n"
                + String.join("\n", Json.texts(finding, "evidence")) + "\n" + Json.text(finding, "remedy");
    }

    String notRehearsed() {
        return String.join("\n", Json.texts(report, "notRehearsed"));
    }
}
