package dev.stowage.manifest;

import java.util.Set;

/**
 * Marks an object as run at certain moments of a unit's life instead of being kept in the cluster. Hooks of one event
 * run one at a time, by weight and then name.
 *
 * @param events may be empty: the object is then never applied
 */
public record Hook(Set<Event> events, int weight, Set<Deletion> deletions) {

    public enum Event {
        PRE_INSTALL,
        POST_INSTALL,
        PRE_UPGRADE,
        POST_UPGRADE,
        PRE_ROLLBACK,
        POST_ROLLBACK,
        PRE_DELETE,
        POST_DELETE,
        /** After an install or upgrade of the unit has failed. */
        FAILURE,
        /** Recorded for {@code helm test}; Stowage does not run it. */
        TEST
    }

    public enum Deletion {
        BEFORE_HOOK_CREATION,
        HOOK_SUCCEEDED,
        HOOK_FAILED
    }
}
