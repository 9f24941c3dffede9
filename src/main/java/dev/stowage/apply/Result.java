package dev.stowage.apply;

import dev.stowage.manifest.Finding;
import dev.stowage.order.Node;

/** How one step ended. */
public sealed interface Result {

    record Done() implements Result {}

    /** It needed a pod, and the run has none or was told not to wait. */
    record Assumed() implements Result {}

    record Failed(Finding finding) implements Result {}

    /** It was not tried, because {@code cause} failed. */
    record Skipped(Node cause) implements Result {}

    default boolean succeeded() {
        return this instanceof Done || this instanceof Assumed;
    }
}
