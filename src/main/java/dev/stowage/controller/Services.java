package dev.stowage.controller;

import dev.stowage.cluster.Cluster;
import dev.stowage.programs.Programs;
import dev.stowage.source.SourcePool;
import java.util.function.Predicate;

/** What all Projects of one replica share. {@code own} is the cluster as the controller, for Projects and Events alone. */
record Services(
        Settings settings,
        Cluster own,
        Programs programs,
        SourcePool sources,
        Destinations destinations,
        Drift drift,
        Predicate<String> serves,
        Turns fetches,
        Turns runs,
        Turns repairs,
        Metrics metrics,
        Log log) {}
