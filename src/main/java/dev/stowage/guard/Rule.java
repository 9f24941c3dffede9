package dev.stowage.guard;

import dev.stowage.manifest.Finding;
import dev.stowage.plan.UnitPlan;
import java.util.stream.Stream;

/** One reason to refuse a plan. A rule is asked about each unit, from several threads, and may read the cluster. */
interface Rule {
    Stream<Finding> judge(UnitPlan unit);
}
