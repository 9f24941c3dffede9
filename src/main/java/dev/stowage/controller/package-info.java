/** Keeps Projects applied: it decides when the engine runs and as whom, and reports how that went. */
@NullMarked
package dev.stowage.controller;

import org.jspecify.annotations.NullMarked;
