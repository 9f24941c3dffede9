package dev.stowage.plan;

import dev.stowage.cluster.Apis;
import dev.stowage.cluster.Cluster;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Redactor;
import dev.stowage.render.Rendering;
import dev.stowage.unit.Options;
import java.util.function.Consumer;

/** What the planning of every unit draws on. */
record Scene(
        Cluster cluster,
        Apis live,
        Rendering rendering,
        Options options,
        Owners owners,
        Survey survey,
        LeftAlone leftAlone,
        Neighbours neighbours,
        Redactor redactor,
        Consumer<Finding> findings) {}
