package dev.stowage.guard;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Suggestions;
import dev.stowage.plan.Change;
import dev.stowage.plan.Plan;
import dev.stowage.plan.UnitPlan;
import dev.stowage.programs.Lazy;
import dev.stowage.render.BuiltIn;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** An object whose kind nothing serves or defines would fail half-way through the run. */
final class UnknownKind implements Rule {
    private final Plan plan;
    private final Lazy<RunTimeKinds> runTime;

    UnknownKind(Plan plan) {
        this.plan = plan;
        this.runTime = new Lazy<>(() -> new RunTimeKinds(plan));
    }

    @Override
    public Stream<Finding> judge(UnitPlan unit) {
        return Stream.concat(unit.writes().stream().map(Change.Write::manifest), unit.hooks().stream())
                .filter(object ->
                        plan.apis().find(object.kind(), object.version()).isEmpty())
                .flatMap(object -> judge(unit, object).stream());
    }

    private Optional<Finding> judge(UnitPlan unit, Manifest object) {
        Finding finding = Finding.refusal(
                        "unknown-kind",
                        "nothing in this run or the cluster serves "
                                + object.kind().name() + " in " + object.apiVersion())
                .about(object);
        Optional<String> near = nearMatch(object);
        if (near.isPresent() && !runTime.get().isDeclared(object.kind())) {
            return Optional.of(finding.remedy("Did you mean " + near.get() + "?"));
        }
        if (runTime.get().mayDefine(unit.unit(), object)) {
            return Optional.empty();
        }
        if (!plan.rendering().failed().isEmpty()) {
            return Optional.of(finding.as(Finding.Severity.NOTE).remedy("A unit that failed to render may define it."));
        }
        if (BuiltIn.isGroup(object.kind().group())) {
            return Optional.of(finding.remedy(
                    "Kubernetes " + plan.apis().kubeVersion() + " does not have it, or has it turned off."));
        }
        return Optional.of(finding.remedy(
                "Add the unit that brings its CRD. If an operator defines it at run time, pass --provides "
                        + object.kind().group() + "."));
    }

    private Optional<String> nearMatch(Manifest object) {
        Kind kind = object.kind();
        Set<Kind> known = plan.apis().kinds();
        List<String> siblings = known.stream()
                .filter(other -> other.group().equals(kind.group()))
                .map(Kind::name)
                .toList();
        // A group that the user has named twice is not misspelt, however like another it is.
        List<String> groups = known.stream()
                .filter(other ->
                        other.name().equals(kind.name()) && !runTime.get().isNamed(kind.group()))
                .map(Kind::group)
                .toList();
        return plan.apis()
                .find(kind)
                .or(() -> Suggestions.nearest(kind.name(), siblings)
                        .flatMap(name -> plan.apis().find(new Kind(kind.group(), name))))
                .or(() -> Suggestions.nearest(kind.group(), groups)
                        .or(() -> groups.stream()
                                .filter(group -> BuiltIn.isGroup(kind.group()) && BuiltIn.isGroup(group))
                                .findFirst())
                        .flatMap(group -> plan.apis().find(new Kind(group, kind.name()))))
                .map(resource -> resource.kind().name() + " in " + resource.apiVersion());
    }
}
