/** Argo CD's Applications and ApplicationSets become units. */
@NullMarked
package dev.stowage.read.argocd;

import org.jspecify.annotations.NullMarked;
