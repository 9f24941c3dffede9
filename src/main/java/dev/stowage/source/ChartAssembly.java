package dev.stowage.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Limits;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Text;
import dev.stowage.manifest.Yaml;
import dev.stowage.programs.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A chart as the render stage wants it: no ignored file, all text in UTF-8, and every dependency a folder. */
final class ChartAssembly {
    private static final String SUB_CHARTS = "(charts/[^/_.][^/]*/)*";
    private static final Pattern SUB_CHART = Pattern.compile("charts/[^/_.][^/]*(\\.tgz|/Chart\\.yaml)");
    private static final Pattern PACKED = Pattern.compile(SUB_CHARTS + "charts/[^/_.][^/]*\\.tgz");
    private static final Pattern TEXT = Pattern.compile(
            SUB_CHARTS + "((templates|crds)/.*|(Chart|requirements)\\.(yaml|lock)|values\\.(yaml|schema\\.json))");

    private final Workspace workspace;
    private final Path folder;
    private final Archive.Budget budget = new Archive.Budget();
    /** Where the files of each dependency came from, by its folder. */
    private final NavigableMap<String, Function<String, Origin>> origins = new TreeMap<>();

    private ChartAssembly(Workspace workspace, Path folder) {
        this.workspace = workspace;
        this.folder = folder;
    }

    /** Uses the folder itself if it needs no change, and otherwise a copy in scratch. */
    static ChartAssembly of(
            Workspace workspace, Path root, ChartListing listing, List<ChartFiles> dependencies, Origin origin) {
        try {
            if (listing.whole() && dependencies.isEmpty() && isReady(root, listing)) {
                return new ChartAssembly(workspace, root);
            }
            ChartAssembly assembly = new ChartAssembly(workspace, workspace.scratch("chart"));
            assembly.copy(root, listing, "", file -> new Origin(origin.file() + "/" + file, 0));
            for (ChartFiles dependency : dependencies) {
                assembly.mount(dependency.folder(), "charts/", dependency::originOf);
            }
            return assembly;
        } catch (IOException e) {
            throw StowageException.io("assemble the chart " + origin, e);
        }
    }

    /** Whether the file, by its path in a chart, marks one of that chart's own dependencies. */
    static boolean isSubChart(String file) {
        return SUB_CHART.matcher(file).matches();
    }

    Path folder() {
        return folder;
    }

    /** Empty for a file that is where its path says. */
    Optional<Origin> originOf(String file) {
        return origins.descendingMap().entrySet().stream()
                .filter(mount -> file.startsWith(mount.getKey()))
                .findFirst()
                .map(mount ->
                        mount.getValue().apply(file.substring(mount.getKey().length())));
    }

    private static boolean isReady(Path root, ChartListing listing) throws IOException {
        for (String file : listing.files()) {
            if (PACKED.matcher(file).matches() || isMarkedText(root, file)) {
                return false;
            }
        }
        return !Files.exists(root.resolve(HelmIgnore.FILE)) || !hasByteOrderMark(root.resolve(HelmIgnore.FILE));
    }

    private void copy(Path root, ChartListing listing, String prefix, Function<String, Origin> originOf)
            throws IOException {
        for (String file : listing.files()) {
            Path source = root.resolve(file);
            Path target = folder.resolve(prefix + file);
            // The rules are already applied, and would now also catch the dependencies' files.
            if (!PACKED.matcher(file).matches() && !file.equals(HelmIgnore.FILE)) {
                budget.spend(Files.size(source), originOf.apply("Chart.yaml"));
                Files.createDirectories(target.resolveSibling(".").normalize());
                if (isMarkedText(root, file)) {
                    try (InputStream in = Files.newInputStream(source)) {
                        Files.writeString(target, Text.read(in, originOf.apply(file)), UTF_8);
                    }
                } else {
                    Files.copy(source, target);
                }
            }
        }
        for (String file : listing.files()) {
            if (PACKED.matcher(file).matches()) {
                Origin archive = originOf.apply(file);
                Path unpacked = new Archive(archive, workspace.scratch("chart"), budget)
                        .unpack(Files.readAllBytes(root.resolve(file)), true);
                String parent = prefix + file.substring(0, file.lastIndexOf('/') + 1);
                mount(PackedChart.requireChart(unpacked, archive), parent, inner -> PackedChart.inside(archive, inner));
            }
        }
    }

    /** Names the folder after the chart, as Helm does in the paths it prints. */
    private void mount(Path chart, String parent, Function<String, Origin> originOf) throws IOException {
        if (Path.of(parent).getNameCount() > 2 * Limits.UNIT_DEPTH) {
            throw new StowageException(
                    originOf.apply("Chart.yaml"), "charts are nested more than " + Limits.UNIT_DEPTH + " deep", "");
        }
        var metadata = Yaml.map(Text.read(chart.resolve("Chart.yaml")), originOf.apply("Chart.yaml"));
        String name = Json.textOr("chart", metadata, "name").replaceAll("^[_.]|[^\\w.-]|\\.tgz$", "-");
        String prefix = parent + name + "/";
        for (int n = 2; Files.exists(folder.resolve(prefix)); n++) {
            prefix = parent + name + "-" + n + "/";
        }
        origins.put(prefix, originOf);
        copy(chart, ChartListing.of(chart, HelmIgnore.NONE, _ -> {}), prefix, originOf);
    }

    private static boolean isMarkedText(Path root, String file) throws IOException {
        return TEXT.matcher(file).matches() && hasByteOrderMark(root.resolve(file));
    }

    private static boolean hasByteOrderMark(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            int first = in.read();
            return first == 0xEF ? in.read() == 0xBB : first >= 0xFE;
        }
    }
}
