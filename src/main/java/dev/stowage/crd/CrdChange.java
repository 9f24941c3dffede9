package dev.stowage.crd;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Manifest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a live CRD becomes the desired one. With neither step, it is left alone.
 *
 * @param first applied before anything that uses the kind: the desired CRD, or an interim one if that narrows
 * @param last takes the interim CRD to the desired one
 * @param summary the changes, one a line, narrowing ones first
 */
public record CrdChange(
        @Nullable Manifest first, @Nullable Narrowing last, List<String> summary, List<Finding> findings) {}
