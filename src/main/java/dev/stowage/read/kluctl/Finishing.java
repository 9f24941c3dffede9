package dev.stowage.read.kluctl;

import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What Kluctl does to an item's objects after kustomize. Writing the same marks makes a take-over change nothing. */
final class Finishing {
    private final Map<String, String> labels;
    private final Map<String, String> annotations;
    private final Images images;
    private final Policies policies;
    private final Scope scope;

    Finishing(Item item, ProjectTarget target, Templates templates) {
        scope = item.scope();
        labels = scope.common("commonLabels");
        if (!target.discriminator().isEmpty()) {
            labels.put("kluctl.io/discriminator", target.discriminator());
        }
        for (int i = 0; i < scope.tags().size(); i++) {
            labels.put("kluctl.io/tag-" + i, scope.tags().get(i));
        }
        annotations = scope.common("commonAnnotations");
        annotations.put(
                "kluctl.io/deployment-item-dir",
                item.relativeFolder().toString().isEmpty()
                        ? "."
                        : item.relativeFolder().toString());
        if (item.is("skipDeleteIfTags")) {
            annotations.put("kluctl.io/skip-delete-if-tags", "true");
        }
        images = new Images(Stream.concat(
                        Json.items(scope.variables(), "images").stream(),
                        Json.items(target.scope().variables(), "target", "images").stream())
                .toList());
        policies = new Policies(scope, templates);
    }

    String fingerprint() {
        Digest digest =
                new Digest().add(labels.toString()).add(annotations.toString()).add(scope.overrideNamespace());
        images.fixed().forEach(digest::add);
        Stream.of("ignoreForDiff", "conflictResolution")
                .forEach(key -> scope.all(key).forEach(rule -> digest.add(rule.value())));
        return digest.finish();
    }

    List<Manifest> finish(List<Manifest> objects) {
        return objects.stream()
                .filter(object -> !Policies.isSet(object, "ignore"))
                .map(object -> object.editMetadata(metadata -> {
                    labels.forEach(
                            (key, value) -> Json.ensure(metadata, "labels").put(key, value));
                    annotations.forEach(
                            (key, value) -> Json.ensure(metadata, "annotations").put(key, value));
                }))
                .map(images::resolve)
                .map(policies::apply)
                .toList();
    }
}
