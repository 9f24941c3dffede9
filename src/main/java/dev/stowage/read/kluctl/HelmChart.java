package dev.stowage.read.kluctl;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Yaml;
import dev.stowage.read.Fields;
import dev.stowage.read.Names;
import dev.stowage.source.ChartFiles;
import dev.stowage.source.Checkout;
import dev.stowage.source.Sources;
import dev.stowage.unit.Content;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A {@code helm-chart.yaml}, with the {@code helm-values.yaml} beside it. */
final class HelmChart {
    private static final Pattern REPOSITORY = Pattern.compile("(\\w+)://(?:[^/@]*@)?([^/:]+)(?::(\\d+))?(/.*)?");

    private final Path file;
    private final Path sourceFolder;
    private final Path root;
    private final Templates templates;
    private final Fields settings;
    private final ReentrantLock outputLock = new ReentrantLock();

    /** Takes the file after templating, and where it came from. */
    HelmChart(Path file, Path source, Path root, Templates templates) {
        this.file = file;
        this.sourceFolder = source.resolveSibling("");
        this.root = root;
        this.templates = templates;
        this.settings = Templates.untemplated(file)
                .requireKeys(List.of("helmChart"))
                .get("helmChart")
                .requireKeys(List.of(
                        "repo",
                        "git",
                        "path",
                        "chartName",
                        "chartVersion",
                        "releaseName",
                        "namespace",
                        "output",
                        "skipCRDs",
                        "updateConstraints",
                        "skipUpdate",
                        "skipPrePull"));
        if (Stream.of("repo", "git", "path")
                        .filter(key -> settings.get(key).isPresent())
                        .count()
                != 1) {
            throw settings.fault("a helmChart needs exactly one of repo, git and path", "");
        }
    }

    Path file() {
        return file;
    }

    Fields settings() {
        return settings;
    }

    /** Held while the output is written and built, since several items may build on one chart. */
    ReentrantLock outputLock() {
        return outputLock;
    }

    /** Where a kustomization finds the chart's objects. */
    Path output() {
        Fields name = settings.get("output");
        Path output = file.resolveSibling(name.text().isEmpty() ? "helm-rendered.yaml" : name.text())
                .normalize();
        if (!output.startsWith(file.resolveSibling(""))) {
            throw name.fault("the output leaves the chart's folder", "Give a plain file name.");
        }
        return output;
    }

    String namespace() {
        Fields namespace = settings.get("namespace");
        return namespace.text().isEmpty() ? "default" : Names.requireNamespace(namespace.text(), namespace::fault);
    }

    /** Kluctl renders a chart as a first install each time, with live lookups, and keeps no release. */
    Content content() {
        ObjectNode values = Templates.yamlIn(file.resolveSibling(""), "helm-values")
                .map(Yaml::map)
                .orElse(Json.object());
        var mode = new Content.Chart.Mode(true, false, !settings.get("skipCRDs").flag(false), "", List.of(), true);
        return new Content.Chart(
                files(), Remotes.required(settings, "releaseName"), namespace(), values, List.of(), mode);
    }

    private ChartFiles files() {
        Sources sources = templates.context().sources();
        if (settings.get("path").isPresent()) {
            return sources.localChart(Scope.folderAt(root, sourceFolder, settings.get("path")));
        }
        Fields git = settings.get("git");
        if (git.isPresent()) {
            JsonNode ref = git.get("ref").value();
            String version = ref.has("branch")
                    ? "refs/heads/" + Json.text(ref, "branch")
                    : ref.has("tag") ? "refs/tags/" + Json.text(ref, "tag") : "HEAD";
            String url = Json.text(git.value(), "url")
                    .replaceFirst("^([^/@:]+@[^/:]+):", "ssh://$1/")
                    .replaceFirst("\\.git$", "");
            return sources.localChart(
                    pulled("git_", url + "/" + git.get("subDir").text(), version)
                            .orElseGet(() -> {
                                Path checkout = Remotes.git(git, "subDir", sources);
                                return Scope.folderAt(checkout, checkout, git.get("subDir"));
                            }));
        }
        String repository = settings.get("repo").text();
        boolean oci = repository.startsWith("oci://");
        String name = oci ? "" : Remotes.required(settings, "chartName");
        String version = Remotes.required(settings, "chartVersion");
        return pulled("", repository, name + "/" + version)
                .map(sources::localChart)
                .orElseGet(
                        () -> oci ? sources.chart("", repository, version) : sources.chart(repository, name, version));
    }

    /** The copy that {@code kluctl helm-pull} left in a {@code .helm-charts} folder at or above the item. */
    private Optional<Path> pulled(String prefix, String url, String below) {
        Matcher parts = REPOSITORY.matcher(url.toLowerCase(Locale.ROOT));
        if (settings.get("skipPrePull").flag(false) || !parts.matches()) {
            return Optional.empty();
        }
        String scheme = parts.group(1) + (parts.group(3) == null ? "" : "_" + parts.group(3));
        String place = ".helm-charts/" + prefix + scheme.replaceFirst("^(http)_80$|^(https)_443$|^(ssh)_22$", "$1$2$3")
                + "_" + parts.group(2) + Objects.toString(parts.group(4), "") + "/" + below;
        return Stream.iterate(sourceFolder, folder -> folder != null && folder.startsWith(root), Path::getParent)
                .map(folder -> new Checkout(root, "").resolve(folder, place, Origin.of(file)))
                .filter(chart -> Files.isRegularFile(chart.resolve("Chart.yaml")))
                .findFirst();
    }
}
