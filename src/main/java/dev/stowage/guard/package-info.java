/** The rules that judge a plan before its first write, one class each. */
@NullMarked
package dev.stowage.guard;

import org.jspecify.annotations.NullMarked;
