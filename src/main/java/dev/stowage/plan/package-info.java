/** Compares what was rendered with the cluster, and says what would change. It writes nothing. */
@NullMarked
package dev.stowage.plan;

import org.jspecify.annotations.NullMarked;
