package dev.stowage.guard;

import dev.stowage.cluster.ApiException;
import dev.stowage.manifest.Finding;
import dev.stowage.plan.Change;
import dev.stowage.plan.UnitPlan;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A write that the server turned down in a dry run, for another reason than its schema. */
record Rejected() implements Rule {
    private static final Pattern NO_RIGHT = Pattern.compile("cannot (create|patch|update) resource");

    @Override
    public Stream<Finding> judge(UnitPlan unit) {
        return unit.writes().stream()
                .flatMap(write -> Stream.ofNullable(write.rejection())
                        .flatMap(rejection -> judge(unit, write, rejection).stream()));
    }

    private static Optional<Finding> judge(UnitPlan unit, Change.Write write, ApiException rejection) {
        // An account that the unit acts as may get its rights from this run; the user's own will not change.
        if (rejection.isForbidden()
                && NO_RIGHT.matcher(rejection.reason()).find()
                && unit.unit().user().isEmpty()) {
            return Optional.of(Finding.error("forbidden", rejection.reason())
                    .about(write.manifest())
                    .remedy("Ask for that right, or run as a user who has it."));
        }
        return rejection.isDenial()
                ? Optional.of(Finding.warning("denied", "admission denies it as the cluster stands")
                        .about(write.manifest())
                        .evidence(List.of(rejection.reason()))
                        .remedy("It fails unless an earlier step of this run changes that."))
                : Optional.empty();
    }
}
