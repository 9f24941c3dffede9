package dev.stowage.render;

import dev.stowage.cluster.Apis;
import dev.stowage.manifest.Finding;
import dev.stowage.state.UnitRecord;
import dev.stowage.unit.Project;
import dev.stowage.unit.Unit;
import java.util.List;

/**
 * All that a project renders to.
 *
 * @param units those that rendered, definers before the units they define
 * @param failed those that did not; the findings say why
 * @param unlisted the project's records that belong to neither
 * @param apis what the cluster will serve once the run's CRDs are applied
 */
public record Rendering(
        Project project,
        List<Rendered> units,
        List<Unit> failed,
        List<UnitRecord> unlisted,
        Apis apis,
        List<Finding> findings) {}
