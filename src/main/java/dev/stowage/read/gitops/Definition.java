package dev.stowage.read.gitops;

import dev.stowage.manifest.Document;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Suggestions;
import dev.stowage.manifest.Yaml;
import dev.stowage.read.Fields;
import dev.stowage.unit.Content;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * An object that speaks to a GitOps controller.
 *
 * @param manifest with its namespace filled in
 * @param definer the unit that rendered it
 */
public record Definition(Manifest manifest, Unit definer) {

    public static Definition of(Manifest object, Unit definer) {
        return new Definition(object.namespace().isEmpty() ? object.inNamespace(definer.namespace()) : object, definer);
    }

    public ObjectId id() {
        return manifest.id();
    }

    public String name() {
        return manifest.name();
    }

    public String namespace() {
        return manifest.namespace();
    }

    public Origin origin() {
        return manifest.origin();
    }

    public Fields spec() {
        return specOf(manifest);
    }

    public static Fields specOf(Manifest object) {
        return new Fields(path -> locate(object.origin(), object.kind(), path), List.of(), object.body()).get("spec");
    }

    public Unit.Builder unit(UnitId id, Supplier<Content> content) {
        return Unit.builder(id, origin(), new Content.Deferred(content)).definedBy(definer.id(), manifest);
    }

    /** A unit that fails when rendered, so that the definition is not taken for removed. */
    public Unit failed(UnitId id, StowageException failure) {
        return unit(id, () -> {
                    throw failure;
                })
                .build();
    }

    /** Warns of each key that the controller's API does not have: it is most likely misspelt. */
    public void checkKeys(Fields map, String known, Consumer<Finding> findings) {
        List<String> keys = List.of(known.split(" "));
        map.entries().forEach((key, field) -> {
            if (!keys.contains(key)) {
                findings.accept(
                        Finding.warning("unknown-field", field.label() + " is not a known field, and has no effect")
                                .about(id())
                                .at(field.origin())
                                .remedy(Suggestions.didYouMean(key, keys) + "Correct or remove it."));
            }
        });
    }

    /** The field's own line, if the object stands in a plain file; a template's output has only the object's. */
    public static Origin locate(Origin start, Kind kind, String[] path) {
        Path file = Path.of(start.file());
        try {
            return (Files.isRegularFile(file) ? Yaml.documents(file) : List.<Document>of())
                    .stream()
                            .filter(document -> document.origin().line() == start.line()
                                    && Json.text(document.value(), "kind").equals(kind.name()))
                            .findFirst()
                            .map(document ->
                                    start.atLine(document.originOf(path).line()))
                            .orElse(start);
        } catch (StowageException _) {
            return start;
        }
    }
}
