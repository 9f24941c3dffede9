package dev.stowage.guard;

import static java.util.Objects.requireNonNull;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Kind;
import dev.stowage.plan.Change;
import dev.stowage.plan.UnitPlan;
import java.util.Set;
import java.util.stream.Stream;

/** A change to an immutable field can be made only by deleting the object. */
public record Recreate() implements Rule {
    static final String ID = "recreate";

    /** Kinds that take data with them, and so are never deleted to be made again. */
    public static boolean isPrecious(Kind kind) {
        return Set.of(Kind.CRD, Kind.NAMESPACE, Kind.CLAIM, Kind.VOLUME).contains(kind);
    }

    @Override
    public Stream<Finding> judge(UnitPlan unit) {
        return unit.writes().stream()
                .filter(write -> write.action() == Change.Action.RECREATE)
                .filter(write ->
                        isPrecious(write.id().kind()) || !write.manifest().has(Hints.Flag.RECREATE))
                .map(write -> Finding.refusal(ID, "a field changes that cannot be changed in place")
                        .about(write.manifest())
                        .evidence(requireNonNull(write.rejection()).causes().stream()
                                .map(Recreate::withoutValue)
                                .toList())
                        .remedy(
                                isPrecious(write.id().kind())
                                        ? "Undo the change. Recreating this object would lose data, so no option does it."
                                        : "Undo the change, or have the object deleted and created again with --allow recreate="
                                                + write.id() + "."));
    }

    /** The server quotes the whole new value, which may be an entire pod template. */
    private static String withoutValue(String cause) {
        return cause.replaceFirst("(?s)Invalid value: .{120,}: ([^:]+)$", "$1");
    }
}
