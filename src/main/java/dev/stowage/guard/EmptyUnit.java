package dev.stowage.guard;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Suggestions;
import dev.stowage.plan.UnitPlan;
import dev.stowage.render.Charts;
import dev.stowage.render.Rendered;
import dev.stowage.unit.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** A unit that renders nothing is far more often a mistake than a wish, and would prune all it had. */
public record EmptyUnit() implements Rule {
    @Override
    public Stream<Finding> judge(UnitPlan unit) {
        return unit.operation().removesUnit() ? Stream.empty() : check(unit.rendered()).stream();
    }

    public static Optional<Finding> check(Rendered rendered) {
        Unit unit = rendered.unit();
        if (!rendered.items().isEmpty()
                || !rendered.definitions().isEmpty()
                || unit.is(Unit.Trait.MAY_BE_EMPTY)
                || !rendered.hooks().isEmpty()) {
            return Optional.empty();
        }
        Optional<String> misspelt = Charts.foldersOf(unit).stream()
                .flatMap(folder -> misspeltTemplates(folder).stream())
                .findFirst();
        return Optional.of(Finding.refusal("empty-unit", "renders no objects")
                .in(unit.name())
                .at(unit.origin())
                .evidence(
                        misspelt
                                .map(name -> "the chart has a folder " + name + "/, but Helm reads only templates/")
                                .stream()
                                .toList())
                .remedy(misspelt.map(name -> "Rename " + name + "/ to templates/.")
                        .orElse("Check its path and values. To remove the unit, run: stowage delete " + unit.id())));
    }

    private static Optional<String> misspeltTemplates(Path chart) {
        try (Stream<Path> entries = Files.list(chart)) {
            return Suggestions.nearest(
                    "templates",
                    entries.filter(Files::isDirectory)
                            .map(path -> String.valueOf(path.getFileName()))
                            .filter(name -> !name.equals("templates"))
                            .toList());
        } catch (IOException _) {
            return Optional.empty();
        }
    }
}
