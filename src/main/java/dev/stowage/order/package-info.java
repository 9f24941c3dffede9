/** Turns a plan into one graph of steps across all units, by one small class for each kind of edge. */
@NullMarked
package dev.stowage.order;

import org.jspecify.annotations.NullMarked;
