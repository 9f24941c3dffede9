package dev.stowage.manifest;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one object is to be treated, in terms that belong to no particular tool. Readers translate their tool's
 * annotations into these.
 *
 * @param wave within a unit, an object waits until all objects of lower waves are ready
 * @param ignoredFields JSON pointers that are set on creation and keep their live value afterwards
 * @param ignoredManagers field managers whose fields keep their live value
 * @param health replaces the usual test of readiness
 */
public record Hints(
        Set<Flag> flags,
        @Nullable Hook hook,
        int wave,
        List<String> ignoredFields,
        List<String> ignoredManagers,
        @Nullable HealthCheck health) {

    public static final Hints NONE = new Hints(Set.of(), null, 0, List.of(), List.of(), null);

    public enum Flag {
        /** Came from a chart's {@code crds/} folder. */
        IN_CRDS_FOLDER,
        /** Stays in the cluster when it leaves the source. */
        KEEP_ON_PRUNE,
        /** Stays in the cluster when its unit is deleted. */
        KEEP_ON_DELETE,
        /** Its kind may be defined at run time, so it waits for the kind instead of being refused. */
        AWAIT_KIND,
        /** May be deleted and created again when an immutable field changes. Never a CRD, Namespace or claim. */
        RECREATE,
        /** Created if absent, never updated. */
        CREATE_ONLY,
        /** Takes no fields over from earlier deployers. */
        MERGE,
        /** The run waits until it is ready. */
        WAIT,
        /** Counts as ready once applied. */
        NO_WAIT,
        /** Is not applied, and is not pruned either. */
        SKIP,
        /** Is deleted if present, instead of being applied. */
        DELETE
    }

    /** CEL expressions over the live object's top-level fields; an empty one is never true. */
    public record HealthCheck(String current, String inProgress, String failed) {}

    public boolean has(Flag flag) {
        return flags.contains(flag);
    }

    public Hints with(Flag flag) {
        Set<Flag> more = EnumSet.of(flag);
        more.addAll(flags);
        return new Hints(more, hook, wave, ignoredFields, ignoredManagers, health);
    }

    public Hints withHook(@Nullable Hook other) {
        return new Hints(flags, other, wave, ignoredFields, ignoredManagers, health);
    }

    public Hints withWave(int other) {
        return new Hints(flags, hook, other, ignoredFields, ignoredManagers, health);
    }

    public Hints ignoringFields(List<String> pointers) {
        List<String> all =
                Stream.concat(ignoredFields.stream(), pointers.stream()).toList();
        return new Hints(flags, hook, wave, all, ignoredManagers, health);
    }

    public Hints ignoringManagers(List<String> managers) {
        List<String> all =
                Stream.concat(ignoredManagers.stream(), managers.stream()).toList();
        return new Hints(flags, hook, wave, ignoredFields, all, health);
    }

    public Hints withHealth(HealthCheck check) {
        return new Hints(flags, hook, wave, ignoredFields, ignoredManagers, check);
    }
}
