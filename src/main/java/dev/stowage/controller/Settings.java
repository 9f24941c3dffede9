package dev.stowage.controller;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How one replica runs. Its defaults are those of the command line.
 *
 * @param namespace where the replicas keep their Leases
 * @param watched the namespaces whose Projects it serves; all if empty
 * @param workers how many Projects are planned or applied at once
 * @param renderSize in MiB
 * @param hookSecret the file that holds the key of push hooks; null to take none
 */
public record Settings(
        String namespace,
        Set<String> watched,
        InetSocketAddress address,
        int workers,
        Duration renderTimeout,
        int renderSize,
        @Nullable Path hookSecret) {}
