package dev.stowage.engine;

import dev.stowage.apply.Result;
import dev.stowage.manifest.Finding;
import dev.stowage.order.Node;
import dev.stowage.plan.Plan;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How a run ended. Its texts are not yet redacted.
 *
 * @param ran false for a preview, and for a run that was refused or declined
 * @param findings the proposal's, and those of the steps
 */
public record Outcome(Proposal proposal, boolean ran, Map<Node, Result> results, List<Finding> findings) {
    public static Outcome of(Proposal proposal) {
        return new Outcome(proposal, false, Map.of(), proposal.findings());
    }

    public Plan plan() {
        return proposal.plan();
    }

    /** 0 done, 1 error, 3 refused. */
    public int exitCode() {
        int code = exitCode(findings);
        return ran && code != 0 ? 1 : code;
    }

    public static int exitCode(List<Finding> findings) {
        if (findings.stream().anyMatch(finding -> finding.severity() == Finding.Severity.ERROR)) {
            return 1;
        }
        return findings.stream().anyMatch(Finding::blocks) ? 3 : 0;
    }

    public Outcome with(List<Finding> more) {
        return new Outcome(
                proposal,
                ran,
                results,
                Stream.concat(findings.stream(), more.stream())
                        .distinct()
                        .sorted(Comparator.comparing(Finding::severity))
                        .toList());
    }
}
