package dev.stowage.read.argocd;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Yaml;
import dev.stowage.programs.Command;
import dev.stowage.programs.Kustomize;
import dev.stowage.programs.Lazy;
import dev.stowage.programs.Programs;
import dev.stowage.read.Fields;
import dev.stowage.read.gitops.Folders;
import dev.stowage.read.gitops.MergePatch;
import dev.stowage.read.gitops.UnsupportedException;
import dev.stowage.source.ChartFiles;
import dev.stowage.source.Checkout;
import dev.stowage.source.Sources;
import dev.stowage.unit.Content;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One source of an Application, with the folder that it points at. */
record Source(Application application, Fields fields, Checkout checkout, Path folder) {
    private static final Pattern VARIABLE = Pattern.compile("\\$(?:(\\$|\\w+)|\\{([^}]*)})");

    /** Empty for a source that only lends its files to others. */
    static Optional<Content> content(Application application, Fields fields) {
        application.checkKeys(
                fields, "repoURL path chart targetRevision ref name helm kustomize directory plugin tagPrefix");
        String url = fields.get("repoURL").text();
        String chart = fields.get("chart").text();
        if (url.isEmpty()) {
            throw fields.fault("the source has no repoURL", "Name a git, chart or OCI repository.");
        }
        if (fields.get("tagPrefix").isPresent()) {
            throw new UnsupportedException(
                    fields.get("tagPrefix").origin(), "tagPrefix", "Name the whole tag as targetRevision.");
        }
        if (!chart.isEmpty()) {
            refusePlugin(fields);
            Sources sources = application.repositories().open(url);
            String version = fields.get("targetRevision").text();
            // With a scheme, the URL names the chart itself.
            boolean whole = url.startsWith("oci://") && url.endsWith("/" + chart);
            ChartFiles files = whole ? sources.chart("", url, version) : sources.chart(url, chart, version);
            Lazy<Source> unpacked = new Lazy<>(
                    () -> new Source(application, fields, new Checkout(files.folder(), version), files.folder()));
            return Optional.of(new HelmSource(application, fields, unpacked).content(files));
        }
        if (fields.get("path").text().isEmpty() && !fields.get("ref").text().isEmpty()) {
            return Optional.empty();
        }
        Checkout checkout = application.checkout(fields);
        return Optional.of(new Source(application, fields, checkout, Folders.named(checkout, fields.get("path")))
                .overridden(".argocd-source.yaml")
                .overridden(".argocd-source-" + application.definition().name() + ".yaml")
                .content());
    }

    /** Replaces Argo CD's build variables. As there, any other variable gives nothing. */
    static String expand(String text, Application application, Fields fields, Supplier<Source> source) {
        return VARIABLE.matcher(text).replaceAll(match -> {
            String value = switch (match.group(1) == null ? match.group(2) : match.group(1)) {
                case "$" -> "$";
                case "ARGOCD_APP_NAME" -> application.definition().name();
                case "ARGOCD_APP_NAMESPACE" -> application.namespace();
                case "ARGOCD_APP_PROJECT_NAME" ->
                    application.definition().spec().get("project").text();
                case "ARGOCD_APP_SOURCE_PATH" -> fields.get("path").text();
                case "ARGOCD_APP_SOURCE_REPO_URL" -> fields.get("repoURL").text();
                case "ARGOCD_APP_SOURCE_TARGET_REVISION" ->
                    fields.get("targetRevision").text();
                case "ARGOCD_APP_REVISION" -> source.get().revision(Integer.MAX_VALUE);
                case "ARGOCD_APP_REVISION_SHORT" -> source.get().revision(7);
                case "ARGOCD_APP_REVISION_SHORT_8" -> source.get().revision(8);
                default -> "";
            };
            return Matcher.quoteReplacement(value);
        });
    }

    String expand(String text) {
        return expand(text, application, fields, () -> this);
    }

    private String revision(int length) {
        String revision = checkout.revision().isEmpty() ? head() : checkout.revision();
        return revision.substring(0, Math.min(length, revision.length()));
    }

    private String head() {
        Programs programs = application.context().programs();
        return programs.onPath("git")
                .map(git -> new Command(git, programs.workspace().environment())
                        .in(checkout.root())
                        .args("rev-parse", "HEAD")
                        .run())
                .filter(result -> !result.failed())
                .map(result -> result.output().strip())
                .orElseThrow(() -> fields.fault(
                        "ARGOCD_APP_REVISION is used, but " + checkout.root() + " has no commit",
                        "Map the source to a git checkout."));
    }

    /** Such a file may change how the folder is rendered, but not which folder it is. */
    private Source overridden(String name) {
        Path file = Folders.resolve(checkout, folder, name, fields);
        if (!Files.isRegularFile(file)) {
            return this;
        }
        ObjectNode patch = Yaml.map(file).retain("helm", "kustomize", "directory", "plugin");
        return new Source(
                application,
                new Fields(fields.locate(), fields.path(), MergePatch.apply(fields.value(), patch)),
                checkout,
                folder);
    }

    private Content content() {
        refusePlugin(fields);
        List<String> stated = Stream.of("helm", "kustomize", "directory")
                .filter(type -> fields.get(type).isPresent())
                .toList();
        // Argo CD drops blocks that say nothing before it looks at them.
        List<String> types = stated.stream()
                .filter(type -> fields.get(type).value().valueStream().anyMatch(Source::saysSomething))
                .toList();
        if (types.size() > 1) {
            throw fields.fault("the source has settings for both " + String.join(" and ", types), "Keep one.");
        }
        String found = Kustomize.fileIn(folder).isPresent()
                ? "kustomize"
                : Files.isRegularFile(folder.resolve("Chart.yaml")) ? "helm" : "directory";
        return switch (types.isEmpty() ? found : types.getFirst()) {
            case "helm" ->
                new HelmSource(application, fields, () -> this)
                        .content(application.context().sources().localChart(folder));
            case "kustomize" -> new Content.Plain(new KustomizeSource(this)::objects);
            default -> new Content.Plain(new DirectorySource(this)::objects);
        };
    }

    private static boolean saysSomething(JsonNode value) {
        return value.isContainer() ? !value.isEmpty() : !List.of("", "false").contains(Json.text(value));
    }

    private static void refusePlugin(Fields fields) {
        if (fields.get("plugin").isPresent()) {
            throw new UnsupportedException(
                    fields.get("plugin").origin(),
                    "a config management plugin",
                    "Run it beforehand, and point the Application at its output.");
        }
    }
}
