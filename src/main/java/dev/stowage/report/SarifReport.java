package dev.stowage.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Json;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The findings as SARIF 2.1.0, which code hosts show at their files and lines. */
final class SarifReport {
    private SarifReport() {}

    static String of(Report report) {
        ObjectNode log = Json.object()
                .put("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
                .put("version", "2.1.0");
        ObjectNode run = log.putArray("runs").addObject();
        ArrayNode rules =
                Json.ensure(run, "tool", "driver").put("name", "Stowage").putArray("rules");
        List<String> ids =
                report.findings().stream().map(Report.Problem::rule).distinct().toList();
        ids.forEach(id ->
                rules.addObject().put("id", id).putObject("shortDescription").put("text", id.replace('-', ' ')));
        ArrayNode notices = run.putArray("invocations")
                .addObject()
                .put("executionSuccessful", report.status() != Report.Status.FAILED)
                .putArray("toolExecutionNotifications");
        report.notRehearsed()
                .forEach(gap ->
                        notices.addObject().put("level", "note").set("message", message("Not rehearsed: " + gap)));
        ArrayNode results = run.putArray("results");
        report.findings().forEach(finding -> results.add(result(finding, ids.indexOf(finding.rule()))));
        return log.toPrettyString() + "\n";
    }

    private static ObjectNode result(Report.Problem finding, int ruleIndex) {
        String subject = finding.object().isEmpty() ? finding.unit() : finding.object();
        String text = Stream.of(
                        Stream.of((subject.isEmpty() ? "" : subject + ": ") + finding.message()),
                        finding.evidence().stream(),
                        finding.remedy().lines())
                .flatMap(lines -> lines)
                .collect(Collectors.joining("\n"));
        ObjectNode result = Json.object()
                .put("ruleId", finding.rule())
                .put("ruleIndex", ruleIndex)
                .put("level", finding.blocks() ? "error" : finding.severity())
                .set("message", message(text));
        ObjectNode location = result.putArray("locations").addObject();
        // GitHub turns down a whole upload in which one result names no file.
        ObjectNode place = location.putObject("physicalLocation");
        place.putObject("artifactLocation").put("uri", uri(finding.file().isEmpty() ? "." : finding.file()));
        place.putObject("region").put("startLine", Math.max(1, finding.line()));
        if (!subject.isEmpty()) {
            location.putArray("logicalLocations").addObject().put("fullyQualifiedName", subject);
        }
        return result;
    }

    /** In SARIF, brackets make links. */
    private static ObjectNode message(String text) {
        return Json.object().put("text", text.replaceAll("]\\(", "\\\\]("));
    }

    private static String uri(String file) {
        return file.startsWith("/")
                ? Path.of(file).toUri().toASCIIString()
                : URLEncoder.encode(file, UTF_8).replace("+", "%20").replace("%2F", "/");
    }
}
