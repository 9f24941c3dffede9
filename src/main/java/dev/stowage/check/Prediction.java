package dev.stowage.check;

import dev.stowage.manifest.Finding;
import dev.stowage.render.Rendered;
import java.util.stream.Stream;

/**
 * One thing that another tool will get wrong. A finding is a refusal if that tool will fail or lose data, and else a
 * warning; its remedy is the exact edit. Units are asked about from several threads.
 */
interface Prediction {
    /** The caller adds the unit's name to each finding. */
    Stream<Finding> about(Rendered unit);
}
