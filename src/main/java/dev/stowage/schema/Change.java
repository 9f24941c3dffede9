package dev.stowage.schema;

/**
 * One difference between two CRDs.
 *
 * @param version empty for a change to the CRD as a whole
 * @param path such as {@code spec.rules[].host}; empty for a change outside the schema
 * @param ofFields it changes which fields are kept, not which values they may have
 */
public record Change(Effect effect, String version, String path, String what, boolean ofFields) {

    /** Most serious first. */
    public enum Effect {
        /** An object or a client that fits the old CRD may not fit the new one. */
        NARROWING,
        WIDENING,
        COSMETIC
    }

    public boolean narrows() {
        return effect == Effect.NARROWING;
    }
}
