package dev.stowage.guard;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Cluster;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.ObjectId;
import dev.stowage.plan.Change;
import dev.stowage.plan.Plan;
import dev.stowage.plan.UnitPlan;
import dev.stowage.programs.Lazy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A write that the server turned down in a dry run, for another reason than its schema. */
final class Rejected implements Rule {
    private static final Pattern NO_RIGHT = Pattern.compile("cannot (create|patch|update) resource");

    private final Plan plan;
    private final Cluster cluster;
    private final Lazy<Set<ObjectId>> written;
    private final Map<ObjectId, Lazy<Boolean>> parameterised = new ConcurrentHashMap<>();

    Rejected(Plan plan, Cluster cluster) {
        this.plan = plan;
        this.cluster = cluster;
        written = new Lazy<>(() -> plan.writes().map(Change::id).collect(Collectors.toSet()));
    }

    @Override
    public Stream<Finding> judge(UnitPlan unit) {
        return unit.writes().stream()
                .flatMap(write -> Stream.ofNullable(write.rejection())
                        .flatMap(rejection -> judge(unit, write, rejection).stream()));
    }

    private Optional<Finding> judge(UnitPlan unit, Change.Write write, ApiException rejection) {
        // An account that the unit acts as may get its rights from this run; the user's own will not change.
        if (rejection.isForbidden()
                && NO_RIGHT.matcher(rejection.reason()).find()
                && unit.unit().user().isEmpty()) {
            return Optional.of(Finding.error("forbidden", rejection.reason())
                    .about(write.manifest())
                    .remedy("Ask for that right, or run as a user who has it."));
        }
        if (!rejection.isDenial()) {
            return Optional.empty();
        }
        Finding denied = Finding.refusal("denied", "admission denies it as the cluster stands")
                .about(write.manifest())
                .evidence(List.of(rejection.reason()));
        return Optional.of(
                mayChange(write.id(), rejection.deniers())
                        ? denied.as(Finding.Severity.WARNING)
                                .remedy("It fails unless an earlier step of this run changes that.")
                        : denied.remedy("Change the object, or have the policy changed first."));
    }

    /** A policy sees only the object, its namespace and its parameters. What a webhook looks at cannot be known. */
    private boolean mayChange(ObjectId object, List<ObjectId> deniers) {
        return deniers.isEmpty()
                || deniers.stream().anyMatch(written.get()::contains)
                || written.get().contains(ObjectId.ofNamespace(object.namespace()))
                || parameterised
                        .computeIfAbsent(deniers.getFirst(), policy -> new Lazy<>(() -> mayHaveParameters(policy)))
                        .get();
    }

    private boolean mayHaveParameters(ObjectId policy) {
        try {
            return plan.apis()
                    .find(policy.kind())
                    .flatMap(resource -> cluster.find(resource, policy))
                    .map(live -> live.path("spec").has("paramKind"))
                    .orElse(true);
        } catch (ApiException _) {
            return true;
        }
    }
}
