/** Reads Kluctl projects: each deployment item becomes a unit. */
@NullMarked
package dev.stowage.read.kluctl;

import org.jspecify.annotations.NullMarked;
