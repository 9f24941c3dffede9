package dev.stowage.order;

import static java.util.Objects.requireNonNull;

import dev.stowage.manifest.Hook;
import dev.stowage.manifest.Kind;
import dev.stowage.plan.Change;
import dev.stowage.plan.UnitPlan;
import dev.stowage.plan.Workloads;
import dev.stowage.render.BuiltIn;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Deletion comes after all else has succeeded, and in reverse: custom resources go while their operator still runs. */
final class Deletions {
    private enum Tier {
        CUSTOM_RESOURCES,
        WEBHOOKS,
        WORKLOADS,
        OTHER_OBJECTS,
        CRDS,
        NAMESPACES;

        static Tier of(Kind kind) {
            if (!BuiltIn.isGroup(kind.group())) {
                return CUSTOM_RESOURCES;
            }
            if (kind.group().equals(Kind.VALIDATING_WEBHOOK.group()) || kind.equals(Kind.API_SERVICE)) {
                return WEBHOOKS;
            }
            return Workloads.isWorkload(kind)
                    ? WORKLOADS
                    : kind.equals(Kind.CRD) ? CRDS : kind.equals(Kind.NAMESPACE) ? NAMESPACES : OTHER_OBJECTS;
        }
    }

    private record Span(Node start, Node end) {}

    private Deletions() {}

    static void add(Board board, Map<Kind, Node> narrowings) {
        List<UnitPlan> deleting = board.plan.units().stream()
                .filter(unit -> !unit.prunes().isEmpty() || unit.operation().removesUnit())
                .toList();
        if (deleting.isEmpty()) {
            return;
        }
        Graph graph = board.graph;
        Node succeeded = board.gate("everything else");
        board.stages
                .values()
                .forEach(stages ->
                        graph.require(stages.done(), succeeded, "nothing is deleted until all else has succeeded"));
        Node hooked = board.gate("the hooks before deletion");
        graph.require(succeeded, hooked, "");
        Map<Tier, Span> spans = new EnumMap<>(Tier.class);
        Node previous = hooked;
        for (Tier tier : Tier.values()) {
            Node finished = board.gate(
                    "the deletion of " + tier.name().toLowerCase(Locale.ROOT).replace('_', ' '));
            graph.require(previous, finished, "");
            spans.put(tier, new Span(previous, finished));
            previous = finished;
        }
        for (UnitPlan unit : deleting) {
            for (Change.Prune prune : unit.prunes()) {
                Node delete = graph.add(new Step.Delete(unit, prune));
                Span span = requireNonNull(spans.get(Tier.of(prune.id().kind())));
                graph.require(span.start(), delete, "deletion runs in reverse");
                graph.require(delete, span.end(), "");
                Optional.ofNullable(narrowings.get(prune.id().kind()))
                        .ifPresent(step -> board.prefer(delete, step, "the run deletes it first"));
            }
            if (unit.operation().removesUnit()) {
                between(board, unit, unit.operation().before(), new Span(succeeded, hooked));
                between(board, unit, unit.operation().after(), requireNonNull(spans.get(Tier.CRDS)));
            }
        }
        narrowings
                .values()
                .forEach(step -> board.prefer(step, succeeded, "nothing is deleted until all else has succeeded"));
    }

    private static void between(Board board, UnitPlan unit, Optional<Hook.Event> event, Span span) {
        Lifecycle.hooks(board, unit, event).ifPresent(hooks -> {
            board.graph.require(span.start(), hooks, "");
            board.graph.require(hooks, span.end(), "");
        });
    }
}
