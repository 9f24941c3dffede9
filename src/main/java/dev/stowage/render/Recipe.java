package dev.stowage.render;

import dev.stowage.cluster.Apis;
import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Yaml;
import dev.stowage.state.Revision;
import dev.stowage.state.Surroundings;
import dev.stowage.unit.Content;
import dev.stowage.unit.Options;
import dev.stowage.unit.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** One unit's inputs, read and fingerprinted, ready to be rendered any number of times. */
final class Recipe {
    final Unit unit;
    final List<Content.Chart> charts;
    final String fingerprint;
    private final Content content;
    private final Workshop shop;
    private final Output.Hashes hashes = new Output.Hashes();

    Recipe(Unit unit, Workshop shop) {
        this.unit = unit;
        this.shop = shop;
        content = Contents.resolve(unit.content());
        charts = Contents.charts(content);
        Digest digest =
                new Digest().add(unit.namespace()).add(shop.options.crds().name());
        digest.add(unit.is(Unit.Trait.NO_EXPAND) + " " + unit.helmRelease() + " " + reusesValues());
        // Without a chart the output is as cheap to get as a fingerprint, and stands in for it.
        if (!charts.isEmpty() && shop.target.exists()) {
            Contents.fingerprint(content, digest);
        }
        fingerprint = digest.finish();
    }

    boolean reusesValues() {
        return unit.helmRelease() != null && shop.options.has(Options.Switch.REUSE_VALUES);
    }

    /** The API groups whose kinds may change its output. */
    private Set<String> groups() {
        return charts.stream()
                .flatMap(chart -> shop.scan(chart).groups(chart).stream())
                .collect(Collectors.toSet());
    }

    /** Renders it, with {@code reused} beneath its own values. */
    Output render(Apis apis, ObjectNode reused, boolean upgrade, int revision) {
        Helm.Scene scene = new Helm.Scene(
                apis, shop.clusterFor(unit), upgrade, revision, unit.helmRelease() != null && shop.target.exists());
        Map<String, String> lookups = new HashMap<>();
        StringBuilder notes = new StringBuilder();
        List<Manifest> objects = Contents.evaluate(content, chart -> {
            Helm.Result result = shop.helm.template(over(reused, chart), shop.scan(chart), scene);
            lookups.putAll(result.lookups());
            notes.append(result.output().notes());
            return result.output().objects();
        });
        objects.forEach(object -> shop.redactor.learn(object.body()));
        Set<String> groups = groups();
        Surroundings surroundings = charts.isEmpty()
                ? Surroundings.NONE
                : new Surroundings(groups, Surroundings.capabilities(groups, apis), lookups);
        List<Manifest> named = objects.stream().map(Recipe::named).toList();
        // Now, while units are still worked on side by side.
        named.forEach(hashes::of);
        return new Output(named, hashes, notes.toString(), surroundings, upgrade, revision);
    }

    /** Its objects at an install at which every lookup finds nothing; none if it cannot do without. */
    List<Manifest> renderBlind(Apis apis, ObjectNode reused) {
        Helm.Scene scene = new Helm.Scene(apis, null, false, 1, false);
        try {
            return Contents.evaluate(
                    content,
                    chart -> shop.helm
                            .template(over(reused, chart), shop.scan(chart), scene)
                            .output()
                            .objects());
        } catch (StowageException _) {
            return List.of();
        }
    }

    /** What Helm's record says of the chart; null if the unit is no Helm release. */
    Revision.@Nullable Chart describe(ObjectNode reused) {
        if (unit.helmRelease() == null || charts.isEmpty()) {
            return null;
        }
        Content.Chart chart = over(reused, charts.getFirst());
        ObjectNode metadata = Yaml.map(chart.files().folder().resolve("Chart.yaml"));
        // Helm reads these as text, however they were written.
        for (String key : List.of("name", "version", "appVersion", "kubeVersion", "description")) {
            metadata.put(key, Json.text(metadata, key));
        }
        metadata.put("apiVersion", Json.textOr("v1", metadata, "apiVersion"));
        metadata.retain(
                "apiVersion", "name", "version", "appVersion", "kubeVersion", "description", "type", "home", "icon");
        return new Revision.Chart(metadata, shop.helm.userValues(chart), "");
    }

    private static Content.Chart over(ObjectNode reused, Content.Chart chart) {
        return new Content.Chart(
                chart.files(),
                chart.release(),
                chart.namespace(),
                Json.merge(reused, chart.values()),
                chart.settings(),
                chart.mode());
    }

    /** Server-side apply needs a name, so a generated one is drawn from the object's content. */
    private static Manifest named(Manifest object) {
        if (!object.name().isEmpty()) {
            return object;
        }
        String prefix = Json.text(object.body(), "metadata", "generateName");
        if (prefix.isEmpty()) {
            throw new StowageException(
                    object.origin(), "the " + object.kind().name() + " has no name", "Set metadata.name.");
        }
        return object.editMetadata(metadata ->
                metadata.put("name", prefix + Digest.of(object.body()).substring(0, 5)));
    }
}
