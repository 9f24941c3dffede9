package dev.stowage.read.flux;

import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.read.Fields;
import dev.stowage.read.gitops.Definition;
import dev.stowage.read.gitops.Selector;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import tools.jackson.databind.node.ObjectNode;

/** What both kinds do to each of their objects: common metadata, the owner's labels, health checks and ignored fields. */
record ObjectRules(Definition definition, Fields ignoreRules) {

    Manifest apply(Manifest object) {
        Hints hints = object.hints();
        for (Fields check : definition.spec().get("healthCheckExprs").items()) {
            if (Kind.of(
                            check.get("apiVersion").text(),
                            check.get("kind").textOr(object.kind().name()))
                    .equals(object.kind())) {
                hints = hints.withHealth(new Hints.HealthCheck(
                        check.get("current").text(),
                        check.get("inProgress").text(),
                        check.get("failed").text()));
            }
        }
        for (Fields rule : ignoreRules.items()) {
            if (selects(rule.get("target"), object)) {
                hints = hints.ignoringFields(rule.get("paths").texts().stream()
                        .filter(path -> !path.isEmpty())
                        .toList());
            }
        }
        return object.with(hints).editMetadata(this::label);
    }

    private void label(ObjectNode metadata) {
        for (String part : List.of("labels", "annotations")) {
            definition
                    .spec()
                    .get("commonMetadata")
                    .get(part)
                    .entries()
                    .forEach((key, value) -> Json.ensure(metadata, part).put(key, value.text()));
        }
        String group = definition.manifest().kind().group();
        Json.ensure(metadata, "labels")
                .put(group + "/name", definition.name())
                .put(group + "/namespace", definition.namespace());
    }

    private boolean selects(Fields target, Manifest object) {
        String namespace = object.namespace().isEmpty()
                ? definition.spec().get("targetNamespace").textOr(definition.namespace())
                : object.namespace();
        return matches(target.get("group"), object.kind().group())
                && matches(target.get("version"), object.version())
                && matches(target.get("kind"), object.kind().name())
                && matches(target.get("name"), object.name())
                && matches(target.get("namespace"), namespace)
                && Selector.parse(target.get("labelSelector"))
                        .matches(Json.textMap(object.body(), "metadata", "labels"))
                && Selector.parse(target.get("annotationSelector"))
                        .matches(Json.textMap(object.body(), "metadata", "annotations"));
    }

    private static boolean matches(Fields pattern, String text) {
        try {
            return pattern.text().isEmpty() || text.matches(pattern.text());
        } catch (PatternSyntaxException e) {
            throw pattern.fault(pattern.label() + " is not a regular expression: " + e.getDescription(), "");
        }
    }
}
