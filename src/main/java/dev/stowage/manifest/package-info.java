/** Kubernetes objects as JSON trees, the YAML they are read from, and findings about them. */
@NullMarked
package dev.stowage.manifest;

import org.jspecify.annotations.NullMarked;
