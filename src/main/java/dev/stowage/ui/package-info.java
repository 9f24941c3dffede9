/** A read-only page of what is installed, served on loopback. */
@NullMarked
package dev.stowage.ui;

import org.jspecify.annotations.NullMarked;
