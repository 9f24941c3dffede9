/** Reads the {@code helm_release} resources of a Terraform or OpenTofu plan or state. */
@NullMarked
package dev.stowage.read.terraform;

import org.jspecify.annotations.NullMarked;
