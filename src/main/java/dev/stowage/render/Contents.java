package dev.stowage.render;

import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.unit.Content;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Walks a unit's content. */
final class Contents {
    private Contents() {}

    /** The same content with all deferred parts known and all files read. */
    static Content resolve(Content content) {
        return switch (content) {
            case Content.Plain plain -> {
                List<Manifest> objects = plain.objects().get();
                yield new Content.Plain(() -> objects);
            }
            case Content.Chart chart -> chart;
            case Content.Combined combined ->
                new Content.Combined(
                        combined.parts().stream().map(Contents::resolve).toList());
            case Content.Transformed(Content inner, String fingerprint, UnaryOperator<List<Manifest>> edit) ->
                new Content.Transformed(resolve(inner), fingerprint, edit);
            case Content.Deferred deferred -> resolve(deferred.content().get());
        };
    }

    static List<Content.Chart> charts(Content content) {
        return switch (content) {
            case Content.Chart chart -> List.of(chart);
            case Content.Combined combined ->
                combined.parts().stream().flatMap(part -> charts(part).stream()).toList();
            case Content.Transformed transformed -> charts(transformed.inner());
            case Content.Plain _, Content.Deferred _ -> List.of();
        };
    }

    static void fingerprint(Content content, Digest into) {
        switch (content) {
            case Content.Plain plain -> plain.objects().get().forEach(object -> into.add(object.body()));
            case Content.Chart chart -> {
                Content.Chart.Mode mode = chart.mode();
                into.add(chart.files().digest())
                        .add(chart.release())
                        .add(chart.namespace())
                        .add(chart.values());
                into.add(mode.lookup() + " " + mode.upgrades() + " " + mode.crds() + " " + mode.kubeVersion()
                        + mode.apiVersions());
                chart.settings()
                        .forEach(setting -> into.add(setting.flag().name()).add(setting.expression()));
            }
            case Content.Combined combined -> combined.parts().forEach(part -> fingerprint(part, into));
            case Content.Transformed transformed ->
                fingerprint(transformed.inner(), into.add(transformed.fingerprint()));
            case Content.Deferred deferred -> fingerprint(deferred.content().get(), into);
        }
    }

    static List<Manifest> evaluate(Content content, Function<Content.Chart, List<Manifest>> helm) {
        return switch (content) {
            case Content.Plain plain -> plain.objects().get();
            case Content.Chart chart -> helm.apply(chart);
            case Content.Transformed transformed -> transformed.edit().apply(evaluate(transformed.inner(), helm));
            case Content.Deferred deferred -> evaluate(deferred.content().get(), helm);
            case Content.Combined combined -> {
                List<Manifest> objects = new ArrayList<>();
                for (Content part : combined.parts()) {
                    List<Manifest> later = evaluate(part, helm);
                    Set<ObjectId> replaced = later.stream().map(Manifest::id).collect(Collectors.toSet());
                    objects.removeIf(object -> !object.name().isEmpty() && replaced.contains(object.id()));
                    objects.addAll(later);
                }
                yield objects;
            }
        };
    }
}
