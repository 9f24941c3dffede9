package dev.stowage.cli;

import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Target;
import dev.stowage.crd.LiveCrds;
import dev.stowage.crd.StoredVersions;
import dev.stowage.engine.Backups;
import dev.stowage.engine.Outcome;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Json;
import dev.stowage.programs.Parallel;
import dev.stowage.report.TextReport;
import dev.stowage.unit.Options;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

@Command(
        name = "migrate",
        description = "Store a CRD's objects in its storage version, so that any tool can remove the older versions.",
        footer = {"", "Examples:", "  stowage crd migrate", "  stowage crd migrate gateway.networking.k8s.io"})
final class CrdMigrateCommand implements Callable<Integer> {
    private final Session session;

    @Parameters(paramLabel = "CRD", description = "A CRD's name or group. Default: all with a pending migration.")
    List<String> names = new ArrayList<>();

    @Option(names = "--allow", paramLabel = "RULE[=CRD]", description = "Override one refusal.")
    List<String> allow = new ArrayList<>();

    @Mixin
    ClusterFlags flags = new ClusterFlags();

    @Mixin
    TableFlags table = new TableFlags();

    CrdMigrateCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() {
        Target target = flags.target(session);
        Cluster cluster = target.cluster();
        int kubeMinor = target.apis().minorVersion();
        List<Crd> crds = LiveCrds.called(cluster, names).stream()
                .filter(crd -> !names.isEmpty() || !StoredVersions.pending(crd).isEmpty())
                .toList();
        List<StoredVersions> judged = Parallel.map(crds, 4, crd -> StoredVersions.judge(cluster, crd, kubeMinor));
        List<Finding> findings = judged.stream()
                .flatMap(one -> one.findings().stream())
                .map(finding -> finding.blocks() && allows(finding) ? finding.as(Finding.Severity.WARNING) : finding)
                .toList();
        findings.forEach(this::show);
        int code = Outcome.exitCode(findings);
        if (code == 0) {
            ArrayNode results = Json.array().addAll(Parallel.map(judged, 2, this::migrate));
            table.show(session, results, () -> text(results));
        }
        return code;
    }

    private JsonNode migrate(StoredVersions versions) {
        Crd crd = versions.crd();
        Path backups = Backups.folder(session.programs(true).workspace());
        long written =
                versions.migrate(this::allows, backups, line -> session.say(crd.name() + ": " + line), this::show);
        return Json.object()
                .put("name", crd.name())
                .put("storage", crd.storageVersion())
                .put("rewritten", written);
    }

    private static String text(ArrayNode results) {
        return results.isEmpty()
                ? "No CRD has a pending migration.\n"
                : results.valueStream()
                        .map(result -> "%s is stored as %s only; objects rewritten: %s\n"
                                .formatted(
                                        Json.text(result, "name"),
                                        Json.text(result, "storage"),
                                        Json.text(result, "rewritten")))
                        .collect(Collectors.joining());
    }

    private boolean allows(Finding finding) {
        return Options.DEFAULTS.allows(finding, allow);
    }

    private void show(Finding finding) {
        session.terminal.err().print(TextReport.of(List.of(finding), session.redactor));
    }
}
