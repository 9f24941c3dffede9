/** Joins the stages. The command line and the controller are thin callers of {@link dev.stowage.engine.Engine}. */
@NullMarked
package dev.stowage.engine;

import org.jspecify.annotations.NullMarked;
