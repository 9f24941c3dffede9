package dev.stowage.cli;

import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Target;
import dev.stowage.crd.LiveCrds;
import dev.stowage.engine.Engine;
import dev.stowage.engine.Printable;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.StowageException;
import dev.stowage.read.Arguments;
import dev.stowage.report.CrdDiffReport;
import dev.stowage.report.TextReport;
import dev.stowage.unit.Options;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "diff",
        customSynopsis = "stowage crd diff [OPTIONS] OLD NEW",
        description = {
            "Show which changes between two sets of CRDs widen, narrow or are cosmetic.",
            "OLD and NEW are each a PATH, or the word 'live' for the cluster's CRDs."
        },
        footer = {
            "",
            "Examples:",
            "  stowage crd diff v1.1.0/crds v1.2.0/crds",
            "  stowage crd diff live ./chart --set crds.enabled=true",
            "  stowage crd diff oci://example.com/app oci://example.com/app --old-version 1.0.0 --version 2.0.0"
        })
final class CrdDiffCommand implements Callable<Integer> {
    private final Session session;
    private final List<Finding> findings = new ArrayList<>();

    @Mixin
    InputFlags input = new InputFlags();

    @Mixin
    ClusterFlags cluster = new ClusterFlags();

    @Mixin
    TableFlags table = new TableFlags();

    @Option(names = "--old-version", paramLabel = "VERSION", description = "As --version, for a remote chart as OLD.")
    String oldVersion = "";

    @Option(names = "--all", description = "List every change, however many there are.")
    boolean all;

    @Option(names = "--detailed-exitcode", description = "Exit with 2 if anything differs.")
    boolean detailed;

    CrdDiffCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() {
        if (input.paths.size() != 2 || input.paths.stream().allMatch(CrdDiffCommand::isLive)) {
            throw new StowageException(
                    "expected two things to compare, found " + String.join(" ", input.paths),
                    "Give OLD and NEW: each a file, folder or chart, and at most one of them 'live'.");
        }
        String oldPath = input.paths.getFirst();
        String newPath = input.paths.getLast();
        List<Crd> old = isLive(oldPath) ? List.of() : render(oldPath, oldVersion);
        List<Crd> now = isLive(newPath) ? List.of() : render(newPath, input.version);
        if (!findings.isEmpty()) {
            session.terminal.err().print(TextReport.of(findings, session.redactor));
            return 1;
        }
        if (old.isEmpty() && now.isEmpty()) {
            throw new StowageException(
                    "found no CRD in " + oldPath + " or " + newPath,
                    "If a chart's CRDs depend on a value, give it with --set.");
        }
        CrdDiffReport report = CrdDiffReport.of(isLive(oldPath) ? live(now) : old, isLive(newPath) ? live(old) : now);
        table.show(session, report.json(), () -> report.text(all));
        return detailed && report.differs() ? 2 : 0;
    }

    private static boolean isLive(String path) {
        return path.equals("live");
    }

    private List<Crd> live(List<Crd> wanted) {
        Cluster connected = cluster.target(session).cluster();
        return LiveCrds.find(connected, wanted.stream().map(Crd::name).toList());
    }

    private List<Crd> render(String path, String version) {
        Options options = Options.DEFAULTS.allowing(List.of("empty-unit", "duplicate-object"));
        Engine engine = new Engine(input.setup(session, session.programs(input.offline), Target.none(), options, true));
        Arguments both = input.arguments(session, cluster.namespace);
        // Values are meant for whichever side is a chart.
        boolean remote = path.startsWith("oci://") || (!both.repository().isEmpty() && !Files.exists(Path.of(path)));
        boolean chart = remote || path.endsWith(".tgz") || Files.exists(Path.of(path, "Chart.yaml"));
        Arguments one = new Arguments(
                List.of(path),
                both.name(),
                both.namespace(),
                chart ? both.valuesFiles() : List.of(),
                chart ? both.settings() : List.of(),
                remote ? version : "",
                remote ? both.repository() : "",
                both.expand(),
                both.standardInput());
        Printable printable =
                Printable.of(engine.render(engine.read(one)), engine.setup().options());
        printable.findings().stream().filter(Finding::blocks).forEach(findings::add);
        return printable.objects().stream()
                .filter(Manifest::isCrd)
                .map(manifest -> new Crd(manifest.body()))
                .toList();
    }
}
