package dev.stowage.source;

import static dev.stowage.source.WorkingTree.real;

import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Yaml;
import dev.stowage.programs.Lazy;
import dev.stowage.programs.Parallel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A chart in a folder, with the dependencies that it declares but does not hold. */
final class FolderChart implements ChartFiles {
    private final Sources sources;
    private final Path root;
    /** The charts that led here through file:// dependencies. */
    private final List<Path> parents;

    private final Lazy<ChartListing> listing = new Lazy<>(this::list);
    private final Lazy<List<ChartFiles>> fetched = new Lazy<>(this::missingDependencies);
    private final Lazy<String> digest = new Lazy<>(this::hash);
    private final Lazy<ChartAssembly> assembly = new Lazy<>(this::assemble);

    FolderChart(Sources sources, Path root, List<Path> parents) {
        this.sources = sources;
        this.root = root;
        this.parents = parents;
    }

    @Override
    public String digest() {
        return digest.get();
    }

    @Override
    public Path folder() {
        return assembly.get().folder();
    }

    @Override
    public Origin originOf(String file) {
        return assembly.get().originOf(file).orElseGet(() -> Origin.of(root.resolve(file)));
    }

    private ChartListing list() {
        Stream.of("Chart.yaml", HelmIgnore.FILE).map(root::resolve).forEach(sources::requireReadable);
        if (!Files.isRegularFile(root.resolve("Chart.yaml"))) {
            throw new StowageException(
                    Origin.of(root),
                    Files.exists(root) ? "there is no Chart.yaml here" : "there is no such chart",
                    "Name a chart's folder or its .tgz.");
        }
        return ChartListing.of(root, HelmIgnore.of(root), sources::requireReadable);
    }

    private String hash() {
        Digest all = new Digest();
        for (String file : listing.get().files()) {
            try {
                all.add(file).addChecksums(Files.readAllBytes(root.resolve(file)));
            } catch (IOException e) {
                throw StowageException.io("read " + Origin.of(root.resolve(file)), e);
            }
        }
        Parallel.map(fetched.get(), 8, ChartFiles::digest).forEach(all::add);
        return all.finish();
    }

    private ChartAssembly assemble() {
        return ChartAssembly.of(sources.workspace(), root, listing.get(), fetched.get(), Origin.of(root));
    }

    private List<ChartFiles> missingDependencies() {
        ChartListing files = listing.get();
        List<Dependency> declared = Dependency.declaredIn(root);
        List<Dependency> missing = new ArrayList<>();
        for (Dependency wanted : declared) {
            // As in Helm, the name alone decides, unless aliases ask for several versions of one chart.
            boolean anyVersion = declared.stream()
                    .noneMatch(other -> other.name().equals(wanted.name())
                            && !other.version().equals(wanted.version()));
            boolean repeated = missing.stream()
                    .anyMatch(other -> other.name().equals(wanted.name())
                            && other.version().equals(wanted.version()));
            if (!repeated && !holds(files, wanted, anyVersion)) {
                missing.add(wanted);
            }
        }
        return missing.stream().map(this::locate).toList();
    }

    /** Looks first where the chart usually is, since opening the others costs time. */
    private boolean holds(ChartListing listed, Dependency wanted, boolean anyVersion) {
        List<String> candidates = listed.files().subSet("charts/", "charts0").stream()
                .filter(ChartAssembly::isSubChart)
                .toList();
        if (candidates.contains("charts/" + wanted.name() + "-" + wanted.version() + ".tgz")) {
            return true;
        }
        String usual = "charts/" + wanted.name();
        return Stream.concat(
                        candidates.stream().filter(file -> file.startsWith(usual)),
                        candidates.stream().filter(file -> !file.startsWith(usual)))
                .map(this::metadataOf)
                .anyMatch(chart -> Json.text(chart, "name").equals(wanted.name())
                        && (anyVersion || wanted.accepts(Json.text(chart, "version"))));
    }

    private JsonNode metadataOf(String file) {
        Path path = root.resolve(file);
        return Yaml.map(
                file.endsWith(".tgz") ? sources.localChart(path).folder().resolve("Chart.yaml") : path);
    }

    private ChartFiles locate(Dependency wanted) {
        if (wanted.repository().isEmpty()) {
            throw new StowageException(
                    wanted.origin().get(),
                    "the dependency " + wanted.name() + " has no repository and is not under charts/",
                    "Put it there, or give it a repository.");
        }
        if (!wanted.repository().startsWith("file://")) {
            return sources.chart(wanted.repository(), wanted.name(), wanted.versionLockedIn(root));
        }
        Path path = real(root).resolve(wanted.repository().substring("file://".length()));
        sources.requireReadable(path);
        if (!Files.isRegularFile(path.resolve("Chart.yaml"))) {
            throw new StowageException(
                    wanted.origin().get(),
                    "the dependency " + wanted.name() + " is not at " + wanted.repository(),
                    "The path starts at the chart's folder, and must hold a Chart.yaml.");
        }
        sources.requireReadable(path.resolve("Chart.yaml"));
        requireMatch(wanted, Yaml.map(path.resolve("Chart.yaml")));
        List<Path> chain =
                Stream.concat(parents.stream(), Stream.of(real(root))).toList();
        if (chain.contains(real(path))) {
            throw new StowageException(
                    wanted.origin().get(), "the chart " + wanted.name() + " depends on itself", "Break the circle.");
        }
        return new FolderChart(sources, real(path), chain);
    }

    /** Helm would load a chart that does not match, but give it neither its alias nor its condition. */
    private static void requireMatch(Dependency wanted, JsonNode chart) {
        String name = Json.text(chart, "name");
        String version = Json.text(chart, "version");
        if (!name.equals(wanted.name()) || !wanted.accepts(version)) {
            throw new StowageException(
                    wanted.origin().get(),
                    "expected " + wanted.name() + " " + wanted.version() + " at " + wanted.repository() + ", found "
                            + name + " " + version,
                    "Make the two agree.");
        }
    }
}
