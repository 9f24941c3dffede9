package dev.stowage.cli;

import dev.stowage.check.Check;
import dev.stowage.check.Earlier;
import dev.stowage.check.State;
import dev.stowage.check.Tool;
import dev.stowage.cluster.Target;
import dev.stowage.engine.Outcome;
import dev.stowage.programs.Programs;
import dev.stowage.report.Reports;
import dev.stowage.unit.Options;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        description = "Find faults in a repository by rehearsing it in a sandbox. Needs no cluster of yours.",
        footer = {
            "",
            "Examples:",
            "  stowage check apps/root.yaml --from origin/main -o sarif",
            "  stowage check ./chart -f values.yaml --for argocd --kube-version 1.33"
        })
final class CheckCommand implements Callable<Integer> {
    /** Only the API server is ever waited for. */
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    private final Session session;

    @Mixin
    InputFlags input = new InputFlags();

    @Mixin
    OutputFlags output = new OutputFlags();

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            description = "The namespace. Default: default.")
    String namespace = "";

    @Option(
            names = "--from",
            paramLabel = "EARLIER",
            description = "Rehearse the upgrade from a git revision, a file or folder, or a remote chart's version.")
    String from = "";

    @Option(
            names = "--for",
            paramLabel = "TOOL",
            description = "What deploys it, where the input does not say: helm, argocd, flux, terraform or stowage.")
    @Nullable
    Tool tool;

    @Option(names = "--allow", paramLabel = "RULE[=OBJECT]", description = "Override one refusal.")
    List<String> allow = new ArrayList<>();

    CheckCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() {
        Programs programs = session.programs(input.offline);
        Options options = new Options(Set.of(), input.crds, List.of(), allow, List.of(), TIMEOUT, input.kubeVersion);
        Target sandbox = ClusterFlags.sandbox(session, programs, input.kubeVersion);
        State now =
                new State(input.setup(session, programs, sandbox, options, true), input.arguments(session, namespace));
        Check check = new Check(now, tool);
        Check.Verdict verdict = from.isEmpty()
                ? check.ofInstall()
                : check.ofUpgradeFrom(new Earlier(now, input.sources, input.offline).at(from));
        output.show(
                session,
                Reports.ofCheck(verdict.outcome(), verdict.notRehearsed(), verdict.silenced(), session.redactor));
        return Outcome.exitCode(verdict.outcome().findings());
    }
}
