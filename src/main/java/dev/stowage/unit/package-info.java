/** What readers produce: units, their content and their policies. */
@NullMarked
package dev.stowage.unit;

import org.jspecify.annotations.NullMarked;
