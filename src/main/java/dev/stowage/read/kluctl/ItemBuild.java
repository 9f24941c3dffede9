package dev.stowage.read.kluctl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Manifests;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Yaml;
import dev.stowage.programs.Kustomize;
import dev.stowage.programs.Workspace;
import dev.stowage.unit.Content;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Makes an item's objects as Kluctl does: its charts are rendered to files, and then kustomize builds the folder. */
final class ItemBuild {
    /** Carries a chart's object through kustomize: first the number of its chart, then its own. */
    private static final String TRACE = "stowage.dev/from-chart";

    private final RenderedFolder rendered;
    private final Finishing finishing;
    private final Templates templates;
    private final List<HelmChart> charts;
    private final String fingerprint;

    ItemBuild(RenderedFolder rendered, List<RenderedFolder> all, Finishing finishing, Templates templates) {
        this.rendered = rendered;
        this.finishing = finishing;
        this.templates = templates;
        Set<Path> named = new HashSet<>(List.of(rendered.folder()));
        if (Kustomize.fileIn(rendered.folder()).isEmpty() || rendered.item().is("recursive")) {
            rendered.resources().forEach(resource -> named.add(rendered.folder().resolve(resource)));
        }
        followKustomization(rendered.folder(), named);
        List<RenderedFolder> used = all.stream()
                .filter(other -> named.stream().anyMatch(path -> path.startsWith(other.folder())))
                .toList();
        Set<Path> outputs = new HashSet<>();
        this.charts = used.reversed().stream()
                .flatMap(other -> other.charts().stream())
                .filter(chart -> named.contains(chart.output()) && outputs.add(chart.output()))
                .toList();
        for (HelmChart chart : rendered.charts()) {
            if (!named.contains(chart.output()) && named.contains(chart.file().resolveSibling(""))) {
                throw chart.settings()
                        .fault(
                                "the kustomization beside this chart does not list its output",
                                "Add " + chart.output().getFileName() + " to its resources.");
            }
        }
        Digest digest = new Digest().add(finishing.fingerprint());
        used.forEach(other -> digest.add(other.digest()));
        this.fingerprint = digest.finish();
    }

    Content content() {
        if (charts.isEmpty()) {
            return new Content.Transformed(
                    new Content.Plain(() -> templates.located(() -> build(List.of()))),
                    finishing.fingerprint(),
                    UnaryOperator.identity());
        }
        List<Content> parts = IntStream.range(0, charts.size())
                .<Content>mapToObj(i -> new Content.Transformed(
                        charts.get(i).content(),
                        String.valueOf(i),
                        objects -> objects.stream()
                                .map(object -> enterChart(object, i))
                                .toList()))
                .toList();
        return new Content.Transformed(new Content.Combined(parts), fingerprint, objects -> {
            charts.forEach(chart -> chart.outputLock().lock());
            try {
                return templates.located(() -> build(objects));
            } finally {
                charts.forEach(chart -> chart.outputLock().unlock());
            }
        });
    }

    /** Any text in a kustomization may be a path; those that are not do no harm here. */
    private void followKustomization(Path folder, Set<Path> named) {
        Kustomize.fileIn(folder).map(Yaml::map).stream()
                .flatMap(ItemBuild::texts)
                .filter(text -> text.matches("[^\\p{Cntrl}]{1,1000}"))
                .forEach(text -> {
                    Path path = folder.resolve(text.substring(text.indexOf('=') + 1))
                            .normalize();
                    if (path.startsWith(rendered.tree()) && named.add(path)) {
                        followKustomization(path, named);
                    }
                });
    }

    private static Stream<String> texts(JsonNode node) {
        return node.isString() ? Stream.of(node.asString()) : node.valueStream().flatMap(ItemBuild::texts);
    }

    /** Until it is written out, its namespace also names its chart, since two charts may give the same object. */
    private static Manifest enterChart(Manifest object, int chart) {
        return trace(object, chart).inNamespace(chart + "/" + object.namespace());
    }

    private List<Manifest> build(List<Manifest> fromCharts) {
        List<List<Manifest>> outputs =
                charts.stream().<List<Manifest>>map(_ -> new ArrayList<>()).toList();
        for (int i = 0; i < fromCharts.size(); i++) {
            Manifest object = fromCharts.get(i);
            if (!Hooks.isTest(object)) {
                outputs.get(traceOf(object))
                        .add(trace(object, i)
                                .inNamespace(object.namespace()
                                        .substring(object.namespace().indexOf('/') + 1)));
            }
        }
        for (int i = 0; i < charts.size(); i++) {
            Workspace.write(
                    charts.get(i).output(), Manifests.toYaml(outputs.get(i)).getBytes(UTF_8));
        }
        List<Manifest> objects = finishing.finish(
                kustomize().stream().map(built -> leave(built, fromCharts)).toList());
        return TakeOver.adjustHooks(objects, templates.context().target());
    }

    private List<Manifest> kustomize() {
        Path folder = rendered.folder();
        Optional<Path> file = Kustomize.fileIn(folder);
        if (file.isEmpty() && rendered.resources().isEmpty()) {
            return List.of();
        }
        String namespace = rendered.item().scope().overrideNamespace();
        return new Kustomize(templates.context().programs())
                .within(rendered.tree())
                .withLooseFiles()
                .build(folder, Origin.of(file.orElse(folder)), kustomization -> {
                    if (file.isEmpty()) {
                        kustomization.set("resources", Json.array(rendered.resources()));
                    }
                    if (!namespace.isEmpty() && !kustomization.has("namespace")) {
                        kustomization.put("namespace", namespace);
                    }
                });
    }

    /** Gives a chart's object back its origin, and the chart's namespace if it still has none. */
    private Manifest leave(Manifest built, List<Manifest> fromCharts) {
        if (built.annotation(TRACE).isEmpty() || fromCharts.isEmpty()) {
            return new Manifest(built.body(), templates.locate(built.origin()));
        }
        Manifest original = fromCharts.get(traceOf(built));
        HelmChart chart = charts.get(traceOf(original));
        Manifest object = original.withBody(built.body())
                .editMetadata(metadata -> Json.ensure(metadata, "annotations").remove(TRACE));
        return object.namespace().isEmpty() ? object.inNamespace(chart.namespace()) : object;
    }

    private static Manifest trace(Manifest object, int number) {
        return object.editMetadata(
                metadata -> Json.ensure(metadata, "annotations").put(TRACE, String.valueOf(number)));
    }

    private static int traceOf(Manifest object) {
        return Integer.parseInt(object.annotation(TRACE));
    }
}
