package dev.stowage.unit;

import dev.stowage.manifest.Manifest;
import java.util.List;

/**
 * Turns rendered objects into further units. The render stage works in rounds, and calls each expander from one thread
 * until none has more to give. An instance serves one run. A fault in one definition is reported as a finding, or
 * thrown from that unit's {@link Content.Deferred}, so that the others are still read.
 */
public interface Expander {

    /** Whether this object speaks to the tool's controller, and so is read instead of applied. */
    boolean isDefinition(Manifest object);

    /** Is shown each unit's objects once, definitions included. Objects may still lack their default namespace. */
    void learn(Unit unit, List<Manifest> objects);

    /**
     * The units that can be built from what has been learned, each returned once.
     *
     * @param stalled true if the last round gave no unit: stop waiting for references, and fall back to the cluster or fail
     */
    List<Unit> nextUnits(boolean stalled);
}
