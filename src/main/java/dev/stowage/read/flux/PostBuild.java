package dev.stowage.read.flux;

import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Manifests;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.YamlWriter;
import dev.stowage.read.Fields;
import dev.stowage.read.ReadContext;
import dev.stowage.read.gitops.Catalog;
import dev.stowage.read.gitops.Definition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Substitutes a Kustomization's variables. Like Flux, it edits each object's YAML text, so a value may change its type. */
final class PostBuild {
    private static final Pattern NAME = Pattern.compile("[_a-zA-Z]\\w*");
    private static final Pattern BEFORE_STRICT = Pattern.compile("kustomize-controller:v(0\\.\\d+|1\\.[0-8])\\.");

    private final Definition definition;
    private final References references;
    private final boolean strict;
    private final Map<String, String> variables = new HashMap<>();
    private final boolean active;
    private boolean partial;

    PostBuild(Definition definition, ReadContext context, References references, boolean strict) {
        this.definition = definition;
        this.references = references;
        this.strict = strict;
        Fields postBuild = definition.spec().get("postBuild");
        for (Fields from : postBuild.get("substituteFrom").items()) {
            ObjectId id = References.data(from.value(), definition.namespace());
            Optional<Manifest> found = references.find(id);
            found.map(Catalog::data).ifPresent(data -> data.forEach((name, value) -> define(name, value, from)));
            if (found.isEmpty() && !from.get("optional").flag(false)) {
                StowageException absent = references.absent(id, from);
                if (!(absent instanceof Gap)) {
                    throw absent;
                }
                partial = true;
                context.findings()
                        .accept(absent.toFinding()
                                .in(definition.name())
                                .evidence(List.of("objects that use its variables are left out")));
            }
        }
        postBuild.get("substitute").entries().forEach((name, value) -> define(name, value.text(), value));
        active = partial
                || !variables.isEmpty()
                || postBuild.get("substituteStrategy").text().equals("Always");
    }

    /** Flux 2.9 made an unset variable an error. A repository that holds an older controller is read as that one would. */
    static boolean isStrict(Catalog catalog) {
        String pod = catalog.findIfAllowed(
                        new ObjectId(Catalog.DEPLOYMENT, References.BOOTSTRAP, "kustomize-controller"))
                .map(controller ->
                        Json.at(controller.body(), "spec", "template", "spec").toString())
                .orElse("");
        return pod.contains("StrictPostBuildSubstitutions=true")
                || !(pod.contains("StrictPostBuildSubstitutions=false")
                        || BEFORE_STRICT.matcher(pod).find());
    }

    Manifest apply(Manifest object) {
        if (!active
                || object.has(Hints.Flag.SKIP)
                || Kustomization.is(object, "substitute", "disabled")
                || !object.body().toString().contains("$")) {
            return object;
        }
        Substitution substitution = new Substitution(variables, object.origin());
        String text = substitution.apply(YamlWriter.write(object.body()));
        if (partial && !substitution.unset().isEmpty()) {
            return references.leaveOut(object, definition.namespace());
        }
        if (strict && !substitution.unset().isEmpty()) {
            throw new StowageException(
                    object.origin(),
                    object.id() + " uses variables that are not set: " + String.join(", ", substitution.unset()),
                    "Set them under postBuild, give a default as in ${name:=default}, or write $${name} to keep the text.");
        }
        try {
            return object.withBody(
                    Manifests.parse(text, object.origin()).getFirst().body());
        } catch (StowageException _) {
            // The parser's message could quote a part of a secret value.
            throw new StowageException(
                    object.origin(),
                    object.id() + " is not a valid object once its variables are substituted",
                    "Look for a value that needs quotes.");
        }
    }

    private void define(String name, String value, Fields from) {
        if (!NAME.matcher(name).matches()) {
            throw from.fault("'" + name + "' cannot be a variable's name", "Use letters, digits and underscores.");
        }
        variables.put(name, value.replace("\n", ""));
    }
}
