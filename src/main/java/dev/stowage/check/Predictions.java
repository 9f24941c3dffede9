package dev.stowage.check;

import dev.stowage.engine.Setup;
import dev.stowage.manifest.Finding;
import dev.stowage.programs.Parallel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every prediction. A new one is one line here. */
final class Predictions {
    private Predictions() {}

    private static List<Prediction> all(Repository repository, Setup setup) {
        Providers providers = new Providers(repository.now());
        return List.of(
                new ArgoCrdOrder(repository, providers),
                new FluxCrdOrder(repository, providers),
                new HealthyButEmpty(repository),
                new DroppedFromCrds(repository, providers),
                new TooLarge(repository),
                new ForceRecreates(repository),
                new SkippedCrds(repository, providers),
                new DeletedCrds(repository, providers),
                new UnstableCharts(repository, setup));
    }

    static List<Finding> of(Repository repository, Setup setup) {
        List<Prediction> all = all(repository, setup);
        return Parallel.map(
                        repository.now().units().stream()
                                .filter(unit -> setup.options().selects(unit.unit()))
                                .toList(),
                        Parallel.CORES,
                        unit -> all.stream()
                                .flatMap(prediction -> prediction.about(unit))
                                .map(finding -> finding.in(unit.unit().name()))
                                .toList())
                .stream()
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** Findings that one edit mends are told once. */
    static List<Finding> folded(List<Finding> findings) {
        return findings.stream()
                .collect(Collectors.groupingBy(
                        finding -> List.of(
                                finding.rule(),
                                finding.severity(),
                                finding.unit(),
                                finding.message(),
                                finding.remedy()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(Predictions::fold)
                .toList();
    }

    private static Finding fold(List<Finding> alike) {
        List<String> others = alike.stream()
                .skip(1)
                .filter(finding ->
                        finding.evidence().stream().noneMatch(line -> line.startsWith(finding.object() + " ")))
                .map(finding -> String.valueOf(finding.object()))
                .toList();
        return alike.getFirst()
                .evidence(Stream.concat(
                                alike.stream()
                                        .flatMap(finding -> finding.evidence().stream())
                                        .distinct(),
                                others.isEmpty() ? Stream.empty() : Stream.of("the same goes for " + Gaps.some(others)))
                        .toList());
    }
}
