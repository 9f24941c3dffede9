/** Structural schemas: what the API server does to an object under one, and how two of them differ. */
@NullMarked
package dev.stowage.schema;

import org.jspecify.annotations.NullMarked;
