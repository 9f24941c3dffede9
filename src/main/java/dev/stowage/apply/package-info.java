/** Runs a plan's graph against the cluster, and records the result. It tells of its progress in events. */
@NullMarked
package dev.stowage.apply;

import org.jspecify.annotations.NullMarked;
