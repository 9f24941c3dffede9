package dev.stowage.read;

import dev.stowage.source.ChartFiles;
import dev.stowage.unit.Content;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A Helm chart, in a folder or an archive, as one Helm release. */
final class ChartReader implements Reader {

    @Override
    public boolean recognises(Input input) {
        return isChart(input.path())
                || Input.isArchive(input.path())
                || input.fileName().equals("Chart.yaml");
    }

    @Override
    public List<Unit> read(Input input, ReadContext context) {
        Path path = input.fileName().equals("Chart.yaml") ? input.path().resolveSibling("") : input.path();
        return List.of(release(input, context.sources().localChart(path)));
    }

    static boolean isChart(Path folder) {
        return Files.isRegularFile(folder.resolve("Chart.yaml"));
    }

    static Unit release(Input input, ChartFiles files) {
        UnitId id = new UnitId(input.namespace().get(), input.name());
        Content chart = new Content.Chart(
                files,
                id.name(),
                id.namespace(),
                input.values().merged(),
                input.values().settings(),
                Content.Chart.Mode.RELEASE);
        return Unit.builder(id, input.origin(), chart).helmRelease(id).build();
    }
}
