/** What reading Argo CD and reading Flux have in common. */
@NullMarked
package dev.stowage.read.gitops;

import org.jspecify.annotations.NullMarked;
