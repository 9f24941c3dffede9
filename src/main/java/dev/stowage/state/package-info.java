/** What Stowage keeps in a cluster: records, revisions, stamps on objects, and the Lease. */
@NullMarked
package dev.stowage.state;

import org.jspecify.annotations.NullMarked;
