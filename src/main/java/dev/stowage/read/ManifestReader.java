package dev.stowage.read;

import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Manifests;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Kustomize;
import dev.stowage.unit.Content;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Manifests: a file, a kustomization, or a folder of either at any depth. It takes whatever no other reader does. */
final class ManifestReader implements Reader {

    @Override
    public boolean recognises(Input input) {
        return true;
    }

    @Override
    public List<Unit> read(Input input, ReadContext context) {
        if (!input.values().isEmpty()) {
            throw new StowageException(
                    input.origin(),
                    "values were given, but this is not a chart",
                    "Remove them, or point at the folder that holds Chart.yaml.");
        }
        Kustomize free = new Kustomize(context.programs());
        Kustomize kustomize =
                context.sources().confinement(input.path()).map(free::within).orElse(free);
        Content content = new Content.Plain(() -> objects(input, kustomize));
        return List.of(Unit.builder(new UnitId(input.namespace().get(), input.name()), input.origin(), content)
                .build());
    }

    private static List<Manifest> objects(Input input, Kustomize kustomize) {
        Path path = input.path().toAbsolutePath();
        Path folder = path.resolveSibling("");
        if (Kustomize.fileIn(folder).filter(path::equals).isPresent()) {
            return kustomize.build(folder);
        }
        if (!Files.isDirectory(path)) {
            return Manifests.of(input.documents().get());
        }
        List<Manifest> objects = new ArrayList<>();
        collect(path, kustomize, new HashSet<>(), objects);
        return objects;
    }

    private static void collect(Path folder, Kustomize kustomize, Set<Path> visited, List<Manifest> into) {
        if (Kustomize.fileIn(folder).isPresent()) {
            into.addAll(kustomize.build(folder));
            return;
        }
        if (ChartReader.isChart(folder)) {
            throw new StowageException(
                    Origin.of(folder.resolve("Chart.yaml")),
                    "a chart lies inside a folder of manifests",
                    "Name the chart as a PATH of its own, or list it in a stowage.yaml.");
        }
        try (Stream<Path> entries = Files.list(folder)) {
            // A link may lead back to a folder above.
            if (!visited.add(folder.toRealPath())) {
                return;
            }
            for (Path entry : entries.filter(ManifestReader::isVisible).sorted().toList()) {
                if (Files.isDirectory(entry)) {
                    collect(entry, kustomize, visited, into);
                } else if (Manifests.isManifestFile(entry)) {
                    into.addAll(Manifests.read(entry));
                }
            }
        } catch (IOException e) {
            throw StowageException.io("read " + Origin.of(folder), e);
        }
    }

    private static boolean isVisible(Path entry) {
        return !String.valueOf(entry.getFileName()).startsWith(".");
    }
}
