package dev.stowage.check;

import dev.stowage.apply.Applier;
import dev.stowage.cluster.Cluster;
import dev.stowage.engine.Engine;
import dev.stowage.engine.Outcome;
import dev.stowage.engine.Proposal;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.ObjectId;
import dev.stowage.plan.Change;
import dev.stowage.render.Item;
import dev.stowage.render.Rendered;
import dev.stowage.render.Rendering;
import dev.stowage.state.UnitRecord;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Applies one state to the sandbox. What a rule refuses is left out, so that the server still judges all the rest. */
final class Rehearsal {
    private Rehearsal() {}

    static Outcome of(Engine engine, Rendering rendered, Gaps gaps) {
        gaps.survey(rendered, engine.setup().options());
        Cluster sandbox = engine.setup().target().cluster();
        List<Finding> badHooks = HookTrials.judge(rendered, engine.setup());
        Rendering whole = edit(rendered, unit -> HookTrials.without(forSandbox(unit), badHooks));
        Proposal first = engine.plan(whole);
        first.findings().stream()
                .filter(finding -> finding.rule().equals("missing-namespace"))
                .flatMap(finding -> Stream.ofNullable(finding.object()))
                .forEach(object -> Applier.createNamespace(sandbox, object.namespace(), null));
        Predicate<ObjectId> leftOut = leftOut(first, gaps);
        Proposal rest = first.plan().writes().map(Change::id).anyMatch(leftOut)
                ? engine.plan(edit(whole, unit -> without(unit, leftOut)))
                : first;
        Outcome applied = engine.apply(_ -> new Proposal(rest.plan(), rest.graph(), List.of()), _ -> true);
        gaps.survey(applied);
        List<Finding> rejections = Stream.of(
                        badHooks.stream(), applied.findings().stream(), AdmissionPolicies.judge(applied, sandbox))
                .flatMap(failures -> failures)
                .map(Rehearsal::asRejection)
                .toList();
        // A denial that the plan only feared has by now either happened or not.
        List<Finding> foreseen = first.findings().stream()
                .filter(finding -> !finding.rule().equals("denied"))
                .toList();
        return new Outcome(first, true, applied.results(), foreseen).with(rejections);
    }

    /**
     * The sandbox has none of the cluster's accounts, and nothing in it is worth a long wait. With no fingerprint on
     * record, a later state is rendered and judged in full.
     */
    private static Rendered forSandbox(Rendered unit) {
        UnitRecord.Inputs inputs = unit.inputs();
        return new Rendered(
                unit.unit().toBuilder().user("").timeout(null).claim(null).build(),
                unit.past(),
                unit.novelty(),
                new UnitRecord.Inputs(
                        "", inputs.output(), inputs.upgrade(), false, inputs.surroundings(), inputs.kinds()),
                unit.items(),
                unit.definitions(),
                unit.revision(),
                Rendered.Repeat.NONE);
    }

    private static Predicate<ObjectId> leftOut(Proposal proposal, Gaps gaps) {
        Set<ObjectId> objects = proposal.findings().stream()
                .filter(Rehearsal::wouldFail)
                .flatMap(finding -> Stream.ofNullable(finding.object()))
                .collect(Collectors.toCollection(HashSet::new));
        Map<Kind, Crd> converted = new HashMap<>();
        Set<Kind> kinds = new HashSet<>();
        proposal.plan().rendering().units().stream()
                .flatMap(unit -> unit.items().stream())
                .filter(Item::isCrd)
                .forEach(item -> {
                    Crd crd = new Crd(item.manifest().body());
                    if (objects.contains(item.id())) {
                        kinds.add(crd.kind());
                    } else if (crd.convertsByWebhook()) {
                        converted.put(crd.kind(), crd);
                    }
                });
        proposal.plan().writes().forEach(write -> {
            Crd crd = converted.get(write.id().kind());
            if (crd != null && !crd.storageVersion().equals(write.manifest().version())) {
                objects.add(write.id());
                gaps.add(Gaps.CONVERSION, write.id().toString());
            }
        });
        return id -> objects.contains(id) || kinds.contains(id.kind());
    }

    /** Allowing an invalid object does not make the server take it. Who owns an object is no matter to the server. */
    private static boolean wouldFail(Finding finding) {
        return finding.rule().equals("invalid-object")
                || (finding.blocks()
                        && !finding.rule().matches("missing-namespace|foreign-owner|duplicate-object|crd-conflict"));
    }

    /** Skipped, not removed: an earlier form of the object is not to be pruned. */
    private static Rendered without(Rendered unit, Predicate<ObjectId> leftOut) {
        return unit.withItems(unit.items().stream()
                .map(item ->
                        leftOut.test(item.id()) ? Item.of(item.manifest().with(Hints.Flag.SKIP), item.hash()) : item)
                .toList());
    }

    private static Rendering edit(Rendering rendering, UnaryOperator<Rendered> edit) {
        return new Rendering(
                rendering.project(),
                rendering.units().stream().map(edit).toList(),
                rendering.failed(),
                rendering.unlisted(),
                rendering.apis(),
                rendering.findings());
    }

    /** A write that fails in the sandbox is a fault of the repository, not of the run. */
    private static Finding asRejection(Finding failure) {
        if (!failure.rule().equals("cluster")
                || failure.object() == null
                || !failure.remedy().isEmpty()) {
            return failure;
        }
        Finding rejection = failure.message().contains("ValidatingAdmissionPolicy")
                ? Finding.refusal("denied", "an admission policy denies it")
                        .remedy("Correct the object, or the policy.")
                : Finding.refusal("invalid-object", "the API server rejects it").remedy("Correct the object.");
        return rejection
                .in(failure.unit())
                .about(failure.object())
                .at(failure.origin())
                .evidence(List.of(failure.message()));
    }
}
