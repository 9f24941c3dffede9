/** Charts, git repositories and OCI artifacts, as local folders. */
@NullMarked
package dev.stowage.source;

import org.jspecify.annotations.NullMarked;
