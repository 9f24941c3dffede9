package dev.stowage.render;

import dev.stowage.cluster.Apis;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Target;
import dev.stowage.manifest.Redactor;
import dev.stowage.programs.Lazy;
import dev.stowage.programs.Programs;
import dev.stowage.source.ChartFiles;
import dev.stowage.unit.Content;
import dev.stowage.unit.Options;
import dev.stowage.unit.Unit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the units of one run share while they are rendered. */
final class Workshop {
    final Helm helm;
    final Target target;
    final Options options;
    final Redactor redactor;
    private final Map<ChartFiles, Lazy<ChartScan>> scans = new ConcurrentHashMap<>();

    Workshop(Programs programs, Target target, Options options, Redactor redactor) {
        this.helm = new Helm(programs, redactor);
        this.target = target;
        this.options = options;
        this.redactor = redactor;
    }

    ChartScan scan(Content.Chart chart) {
        return scans.computeIfAbsent(chart.files(), files -> new Lazy<>(() -> new ChartScan(files)))
                .get();
    }

    @Nullable
    Cluster clusterFor(Unit unit) {
        return target.exists() ? target.cluster().as(unit.user()) : null;
    }

    Apis liveApis() {
        return target.exists()
                ? target.apis()
                : new Apis("v" + options.kubeVersion().replaceFirst("^v", ""), List.of(), Set.of());
    }
}
