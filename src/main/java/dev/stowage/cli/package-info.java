/** The commands. Each parses its flags, calls the engine and shows the result. */
@NullMarked
package dev.stowage.cli;

import org.jspecify.annotations.NullMarked;
