/** The render stage: units become objects. */
@NullMarked
package dev.stowage.render;

import org.jspecify.annotations.NullMarked;
