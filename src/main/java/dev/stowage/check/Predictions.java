package dev.stowage.check;

import dev.stowage.manifest.Finding;
import dev.stowage.programs.Parallel;
import dev.stowage.unit.Options;
import java.util.List;

/** Every prediction. A new one is one line here. */
final class Predictions {
    private Predictions() {}

    private static List<Prediction> all(Repository repository) {
        return List.of();
    }

    static List<Finding> of(Repository repository, Options options) {
        List<Prediction> all = all(repository);
        return Parallel.map(
                        repository.now().units().stream()
                                .filter(unit -> options.selects(unit.unit()))
                                .toList(),
                        Parallel.CORES,
                        unit -> all.stream()
                                .flatMap(prediction -> prediction.about(unit))
                                .map(finding -> finding.in(unit.unit().name()))
                                .toList())
                .stream()
                .flatMap(List::stream)
                .toList();
    }
}
