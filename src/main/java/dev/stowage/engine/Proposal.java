package dev.stowage.engine;

import dev.stowage.manifest.Finding;
import dev.stowage.order.Graph;
import dev.stowage.plan.Plan;
import java.util.List;
import java.util.stream.Stream;

/** A plan, its order, and every finding about it: all that is known before the first write. */
public record Proposal(Plan plan, Graph graph, List<Finding> findings) {
    public boolean isBlocked() {
        return findings.stream().anyMatch(Finding::blocks);
    }

    /** Refused unless the plan has this digest, or that is empty. */
    public Proposal expecting(String digest) {
        if (digest.isEmpty() || digest.equals(plan.digest())) {
            return this;
        }
        return new Proposal(
                plan,
                graph,
                Stream.concat(Stream.of(changed(plan.digest(), digest)), findings.stream())
                        .toList());
    }

    public static Finding changed(String digest, String expected) {
        return Finding.refusal("plan-changed", "the plan's digest is now " + digest + ", not " + expected)
                .remedy("The source or the cluster has changed. Run 'stowage plan' again, and review it.");
    }
}
