/** The read stage: paths become units. */
@NullMarked
package dev.stowage.read;

import org.jspecify.annotations.NullMarked;
