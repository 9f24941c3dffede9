/** Flux's Kustomizations and HelmReleases become units. */
@NullMarked
package dev.stowage.read.flux;

import org.jspecify.annotations.NullMarked;
