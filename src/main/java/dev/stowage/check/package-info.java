/** Finds a repository's faults without the user's cluster: by rehearsing in a sandbox, and by knowing other tools. */
@NullMarked
package dev.stowage.check;

import org.jspecify.annotations.NullMarked;
