package dev.stowage.read.flux;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Yaml;
import dev.stowage.manifest.YamlWriter;
import dev.stowage.programs.Lazy;
import dev.stowage.programs.Workspace;
import dev.stowage.read.Fields;
import dev.stowage.read.ReadContext;
import dev.stowage.read.gitops.Definition;
import dev.stowage.read.gitops.Folders;
import dev.stowage.source.ChartFiles;
import dev.stowage.source.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Finds a HelmRelease's chart, through its {@code chart} template or its {@code chartRef}. */
record ReleaseChart(Definition definition, ReadContext context, Artifacts artifacts) {

    ChartFiles files() {
        Fields template = definition.spec().get("chart");
        Fields reference = definition.spec().get("chartRef");
        if (template.isPresent() == reference.isPresent()) {
            throw definition.spec().fault("a HelmRelease needs either chart or chartRef", "");
        }
        if (template.isPresent()) {
            Fields verify = template.get("spec").get("verify");
            if (verify.isPresent()) {
                context.findings().accept(artifacts.unverified(definition.id(), verify));
            }
            return ofHelmChart(template.get("spec"), definition.namespace());
        }
        ObjectId id = References.source(reference.value(), definition.namespace());
        return switch (id.kind().name()) {
            case "HelmChart" -> ofHelmChart(Definition.specOf(artifacts.source(id, reference)), id.namespace());
            case "OCIRepository" -> ofRegistry(artifacts.oci(artifacts.source(id, reference)));
            default ->
                inArtifact(artifacts
                        .of(reference, definition.namespace(), definition)
                        .root());
        };
    }

    /** Flux puts the digest in the version, which charts copy into labels: without it, a takeover would restart pods. */
    private ChartFiles ofRegistry(Checkout checkout) {
        ChartFiles chart = inArtifact(checkout.root());
        if (!checkout.revision().startsWith("sha256:")) {
            return chart;
        }
        ObjectNode metadata = Yaml.map(chart.folder().resolve("Chart.yaml"));
        metadata.put(
                "version",
                Json.text(metadata, "version").replaceAll("^v|\\+.*", "") + "+"
                        + checkout.revision().substring(7, 19));
        return edited(chart, "Chart.yaml", metadata);
    }

    /** A packaged chart lies in a folder of its own name. */
    private ChartFiles inArtifact(Path root) {
        boolean wrapped = Files.isDirectory(root) && !Files.exists(root.resolve("Chart.yaml"));
        return context.sources()
                .localChart((wrapped ? Folders.walk(root, _ -> false) : List.<Path>of())
                        .stream()
                                .filter(folder ->
                                        !Files.isSymbolicLink(folder) && Files.exists(folder.resolve("Chart.yaml")))
                                .findFirst()
                                .orElse(root));
    }

    private ChartFiles ofHelmChart(Fields spec, String namespace) {
        Fields reference = spec.get("sourceRef");
        Fields name = spec.get("chart");
        ObjectId id = References.source(reference.value(), namespace);
        if (id.kind().name().equals("HelmRepository")) {
            Manifest repository = artifacts.source(id, reference);
            String url = Definition.specOf(repository).get("url").text();
            ChartFiles chart = artifacts
                    .open(repository)
                    .chart(url, name.text(), spec.get("version").text());
            return withValuesFiles(chart, spec, file -> Folders.inChart(chart.folder(), file.text(), file));
        }
        Artifact artifact = artifacts.of(reference, namespace, definition);
        Path path = Folders.resolve(artifact.checkout(), artifact.root(), name.text(), name);
        if (!Files.exists(path)) {
            throw name.fault("the source has no " + name.text(), "Paths start at the root of the repository.");
        }
        return withValuesFiles(
                context.sources().localChart(path),
                spec,
                file -> Folders.resolve(artifact.checkout(), artifact.root(), file.text(), file));
    }

    /** These files take the place of the chart's own values.yaml. */
    private ChartFiles withValuesFiles(ChartFiles chart, Fields spec, Function<Fields, Path> locate) {
        List<Fields> files = Stream.concat(
                        spec.get("valuesFile").items().stream(), spec.get("valuesFiles").items().stream())
                .toList();
        ObjectNode values = Json.object();
        boolean any = false;
        for (Fields file : files) {
            Path path = locate.apply(file);
            if (Files.isRegularFile(path)) {
                values = Json.merge(values, Yaml.map(path));
                any = true;
            } else if (!spec.get("ignoreMissingValuesFiles").flag(false)) {
                throw file.fault(
                        "there is no values file " + file.text(),
                        "In a git source, paths start at the root of the repository.");
            }
        }
        return any ? edited(chart, "values.yaml", values) : chart;
    }

    private ChartFiles edited(ChartFiles chart, String file, ObjectNode content) {
        Lazy<Path> folder = new Lazy<>(() -> {
            Path copy = context.programs().workspace().scratch("chart");
            try {
                for (Path entry : Folders.walk(chart.folder(), _ -> false)) {
                    Files.createSymbolicLink(copy.resolve(String.valueOf(entry.getFileName())), entry.toAbsolutePath());
                }
            } catch (IOException e) {
                throw StowageException.io("write " + copy, e);
            }
            Workspace.write(copy.resolve(file), YamlWriter.write(content).getBytes(UTF_8));
            return copy;
        });
        return new Edited(chart, Digest.of(content), folder);
    }

    private record Edited(ChartFiles original, String edit, Lazy<Path> copy) implements ChartFiles {
        @Override
        public String digest() {
            return Digest.of(original.digest(), edit);
        }

        @Override
        public Path folder() {
            return copy.get();
        }

        @Override
        public Origin originOf(String file) {
            return original.originOf(file);
        }
    }
}
