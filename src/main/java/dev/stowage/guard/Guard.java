package dev.stowage.guard;

import dev.stowage.cluster.Cluster;
import dev.stowage.manifest.Finding;
import dev.stowage.plan.Neighbours;
import dev.stowage.plan.Plan;
import dev.stowage.plan.UnitPlan;
import dev.stowage.programs.Parallel;
import dev.stowage.render.Rendered;
import dev.stowage.render.Rendering;
import dev.stowage.unit.Deployer;
import dev.stowage.unit.Options;
import dev.stowage.unit.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Judges a plan by every rule, and applies the user's overrides. */
public final class Guard {
    private Guard() {}

    /** All findings of the run so far, most severe first. */
    public static List<Finding> judge(Plan plan, Cluster cluster, List<Deployer> deployers, List<Finding> earlier) {
        List<Rule> rules = List.of(
                new EmptyUnit(),
                new UnknownKind(plan),
                new InvalidObject(plan),
                new MissingNamespace(plan),
                new Rejected(plan, cluster),
                new CrdHasObjects(plan, cluster),
                new Recreate(),
                new ForeignOwner(plan.options(), new Neighbours(cluster, plan.rendering()), deployers),
                new UnitRemoved(plan),
                new OwnsData(plan, cluster),
                new ModeChanged(),
                new DroppedValues(plan.options()),
                new OtherSource());
        List<UnitPlan> judged = plan.units().stream()
                .filter(unit -> unit.writesAnything() || unit.changes().isEmpty())
                .toList();
        List<Finding> findings = new ArrayList<>(earlier);
        findings.addAll(plan.findings());
        Parallel.map(
                        judged,
                        Cluster.WIDTH,
                        unit -> rules.stream()
                                .flatMap(rule -> rule.judge(unit))
                                .map(finding -> finding.in(unit.id().name()))
                                .toList())
                .forEach(findings::addAll);
        return overridden(findings, plan.rendering(), plan.options());
    }

    /** Turns each refusal that the user allows into a warning. */
    public static List<Finding> overridden(List<Finding> findings, Rendering rendering, Options options) {
        Map<String, List<String>> allows = rendering.units().stream()
                .map(Rendered::unit)
                .collect(Collectors.toMap(Unit::name, Unit::allow, (first, _) -> first));
        return findings.stream()
                .map(finding -> finding.severity() == Finding.Severity.REFUSAL
                                && isOverridable(finding)
                                && options.allows(finding, allows.getOrDefault(finding.unit(), List.of()))
                        ? finding.as(Finding.Severity.WARNING).remedy("Allowed by the user.")
                        : finding)
                .distinct()
                .sorted(Comparator.comparing(Finding::severity))
                .toList();
    }

    private static boolean isOverridable(Finding finding) {
        return !finding.rule().equals(Recreate.ID)
                || finding.object() == null
                || !Recreate.isPrecious(finding.object().kind());
    }
}
