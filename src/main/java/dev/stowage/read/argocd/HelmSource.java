package dev.stowage.read.argocd;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Text;
import dev.stowage.manifest.Yaml;
import dev.stowage.read.Fields;
import dev.stowage.read.gitops.Folders;
import dev.stowage.read.gitops.Glob;
import dev.stowage.read.gitops.UnsupportedException;
import dev.stowage.source.ChartFiles;
import dev.stowage.source.Checkout;
import dev.stowage.unit.Content;
import dev.stowage.unit.Setting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** A chart as Argo CD renders it: {@code helm template}, with no release and no lookup. */
final class HelmSource {
    private final Application application;
    private final Fields source;
    private final Fields helm;
    private final Supplier<Source> located;

    /** A remote chart is unpacked only if {@code located} is asked for. */
    HelmSource(Application application, Fields source, Supplier<Source> located) {
        this.application = application;
        this.source = source;
        this.helm = source.get("helm");
        this.located = located;
    }

    Content content(ChartFiles files) {
        application.checkKeys(
                helm,
                "valueFiles values valuesObject parameters fileParameters releaseName namespace version passCredentials"
                        + " ignoreMissingValueFiles skipCrds skipTests skipSchemaValidation kubeVersion apiVersions");
        Content.Chart.Mode mode = new Content.Chart.Mode(
                false,
                false,
                !helm.get("skipCrds").flag(false),
                helm.get("kubeVersion").text(),
                helm.get("apiVersions").texts(),
                !helm.get("skipSchemaValidation").flag(false));
        return new Content.Chart(
                files,
                helm.get("releaseName").textOr(application.definition().name()),
                helm.get("namespace").textOr(application.namespace()),
                values(),
                settings(),
                mode);
    }

    private ObjectNode values() {
        ObjectNode values = valueFiles().stream().map(Yaml::map).reduce(Json.object(), Json::merge);
        Fields object = helm.get("valuesObject");
        if (object.isPresent()) {
            var _ = object.entries();
            return Json.merge(values, object.value());
        }
        Fields text = helm.get("values");
        try {
            return Json.merge(values, Yaml.map(text.text(), new Origin("helm.values", 1)));
        } catch (StowageException e) {
            Matcher tag = Pattern.compile("\\{\\{\\s*[\\w.-]+\\s*}}").matcher(text.text());
            throw text.fault(
                    "helm.values is not valid YAML: " + e.toFinding().message(),
                    tag.find()
                            ? "No generator gave " + tag.group() + " a value. Supply it, or put it in quotes."
                            : e.toFinding().remedy());
        }
    }

    /** A file that is named outright keeps its own place in the order, even if a pattern matches it too. */
    private List<Path> valueFiles() {
        List<Fields> entries = helm.get("valueFiles").items();
        Set<Path> seen = entries.stream()
                .filter(entry -> !Glob.isPattern(entry.text()))
                .map(entry -> locate(entry).path())
                .collect(Collectors.toSet());
        List<Path> files = new ArrayList<>();
        for (Fields entry : entries) {
            Located file = locate(entry);
            boolean pattern = Glob.isPattern(entry.text());
            List<Path> found = pattern
                    ? matches(file, entry)
                    : Stream.of(file.path()).filter(Files::isRegularFile).toList();
            if (found.isEmpty() && !helm.get("ignoreMissingValueFiles").flag(false)) {
                throw entry.fault(
                        "there is no values file " + entry.text(),
                        "Correct the path, or set ignoreMissingValueFiles: true.");
            }
            found.stream().filter(path -> !pattern || seen.add(path)).forEach(files::add);
        }
        return files;
    }

    private static List<Path> matches(Located pattern, Fields entry) {
        Path root = Folders.root(pattern.checkout());
        Path relative = root.relativize(pattern.path());
        Path start = root;
        for (int i = 0;
                i < relative.getNameCount()
                        && !Glob.isPattern(relative.getName(i).toString());
                i++) {
            start = start.resolve(relative.getName(i));
        }
        Glob glob = Glob.of(relative.toString(), entry);
        return (Files.isDirectory(start) ? Folders.walk(start, _ -> true) : List.<Path>of())
                .stream()
                        .filter(file -> Files.isRegularFile(file) && glob.matches(root.relativize(file)))
                        .map(file -> Folders.resolve(
                                pattern.checkout(), root, root.relativize(file).toString(), entry))
                        .toList();
    }

    private List<Setting> settings() {
        // Of two parameters with one name and flag, Argo CD passes on only the last.
        Map<String, Setting> byName = new LinkedHashMap<>();
        for (Fields parameter : helm.get("parameters").items()) {
            String name = parameter.get("name").text();
            Setting.Flag flag = parameter.get("forceString").flag(false) ? Setting.Flag.STRING : Setting.Flag.TYPED;
            byName.put(
                    flag + name,
                    new Setting(
                            flag,
                            name + "=" + escaped(expand(parameter.get("value").text()))));
        }
        for (Fields parameter : helm.get("fileParameters").items()) {
            String name = parameter.get("name").text();
            Path file = locate(parameter.get("path")).path();
            byName.put(Setting.Flag.VERBATIM + name, new Setting(Setting.Flag.VERBATIM, name + "=" + Text.read(file)));
        }
        return List.copyOf(byName.values());
    }

    private static String escaped(String value) {
        return value.startsWith("{") && value.endsWith("}") ? value : value.replaceAll("(?<!\\\\),", "\\\\,");
    }

    private record Located(Checkout checkout, Path path) {}

    private Located locate(Fields entry) {
        String path = entry.text();
        if (path.matches("[a-zA-Z][\\w+.-]*://.*")) {
            throw new UnsupportedException(
                    entry.origin(),
                    "a values file at a URL",
                    "Keep the file in a repository, and name it through a ref source.");
        }
        String first = path.replaceFirst("/.*", "");
        for (Fields other : application.sources()) {
            if (first.startsWith("$")
                    && first.substring(1).equals(other.get("ref").text())) {
                Checkout lender = application.checkout(other);
                return new Located(
                        lender,
                        Folders.resolve(lender, Folders.root(lender), expand(path.substring(first.length())), entry));
            }
        }
        // With a single source, Argo CD takes it for an unset variable, which leaves a path from the repository's root.
        boolean several = application.definition().spec().get("sources").isPresent();
        if (several && first.matches("\\$[\\w-]+") && !first.startsWith("$ARGOCD_")) {
            throw entry.fault("no source has ref: " + first.substring(1), "Add one to spec.sources.");
        }
        Source own = located.get();
        if (!source.get("chart").text().isEmpty()) {
            return new Located(own.checkout(), Folders.inChart(own.folder(), expand(path), entry));
        }
        return new Located(own.checkout(), Folders.resolve(own.checkout(), own.folder(), expand(path), entry));
    }

    private String expand(String text) {
        return Source.expand(text, application, source, located);
    }
}
