/** Requests to an API server. */
@NullMarked
package dev.stowage.cluster;

import org.jspecify.annotations.NullMarked;
