/** The outside programs Stowage runs, and the private folders they work in. */
@NullMarked
package dev.stowage.programs;

import org.jspecify.annotations.NullMarked;
