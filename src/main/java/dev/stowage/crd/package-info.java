/** A CRD's life in a cluster: which copy counts, what a change does to live objects, and the safe way to make it. */
@NullMarked
package dev.stowage.crd;

import org.jspecify.annotations.NullMarked;
