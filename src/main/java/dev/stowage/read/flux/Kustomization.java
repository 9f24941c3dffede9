package dev.stowage.read.flux;

import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.YamlWriter;
import dev.stowage.programs.Kustomize;
import dev.stowage.read.Fields;
import dev.stowage.read.ReadContext;
import dev.stowage.read.gitops.Definition;
import dev.stowage.read.gitops.Folders;
import dev.stowage.read.gitops.KustomizationEdits;
import dev.stowage.unit.Content;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One Kustomization as a unit: build, decrypt, substitute, label. */
final class Kustomization {
    private static final String PREFIX = Flux.KUSTOMIZATION.group() + "/";

    private final Definition definition;
    private final ReadContext context;
    private final References references;
    private final Artifacts artifacts;
    private final Fields spec;

    Kustomization(Definition definition, ReadContext context, References references, Artifacts artifacts) {
        this.definition = definition;
        this.context = context;
        this.references = references;
        this.artifacts = artifacts;
        this.spec = definition.spec();
    }

    /** None if it waits for all its objects anyway. */
    static List<ObjectId> healthChecks(Definition definition) {
        JsonNode spec = definition.spec().value();
        return Json.items(spec, "healthChecks").stream()
                .filter(_ -> !Json.isTrue(spec, "wait"))
                .map(check -> new ObjectId(
                        Kind.of(Json.textOr("apps/v1", check, "apiVersion"), Json.text(check, "kind")),
                        Json.text(check, "namespace"),
                        Json.text(check, "name")))
                .toList();
    }

    /** Takes whether an unset variable is an error. */
    Unit.Builder unit(UnitId id, boolean strict) {
        definition.checkKeys(
                spec,
                "sourceRef path prune interval retryInterval timeout suspend dependsOn targetNamespace namePrefix nameSuffix patches"
                        + " patchesStrategicMerge patchesJson6902 images components ignoreMissingComponents commonMetadata buildMetadata"
                        + " postBuild decryption force wait healthChecks healthCheckExprs serviceAccountName deletionPolicy ignore validation",
                context.findings());
        definition.checkKeys(spec.get("postBuild"), "substitute substituteFrom substituteStrategy", context.findings());
        return definition
                .unit(id, () -> new Content.Plain(() -> objects(strict)))
                .trait(Unit.Trait.NO_PRUNE, !spec.get("prune").flag(false))
                .trait(Unit.Trait.WAIT, spec.get("wait").flag(false))
                .alsoAwaits(healthChecks(definition).stream()
                        .filter(check -> !Flux.isFluxKind(check.kind()))
                        .toList());
    }

    private List<Manifest> objects(boolean strict) {
        Artifact artifact = artifacts.of(spec.get("sourceRef"), definition.namespace(), definition);
        Sops sops = new Sops(definition, context, references);
        List<Manifest> built = artifact.traced(() -> build(artifact, sops));
        PostBuild postBuild = new PostBuild(definition, context, references, strict);
        ObjectRules rules = new ObjectRules(definition, spec.get("ignore"));
        return built.stream()
                .map(sops::decrypt)
                .map(postBuild::apply)
                .map(rules::apply)
                .map(this::hinted)
                .toList();
    }

    private List<Manifest> build(Artifact artifact, Sops sops) {
        Path folder = Folders.named(artifact.checkout(), spec.get("path"));
        Optional<Path> file = kustomizationIn(artifact, folder);
        List<String> found = file.isPresent() ? List.of() : scan(artifact, folder);
        if (file.isEmpty() && found.isEmpty() && !spec.get("components").isPresent()) {
            return List.of();
        }
        return new Kustomize(context.programs())
                .within(artifact.root())
                .withLooseFiles()
                .decrypting(sops::decryptFile)
                .build(folder, file.map(Origin::of).orElse(definition.origin()), kustomization -> {
                    if (file.isEmpty()) {
                        kustomization.removeAll().set("resources", Json.array(found));
                    }
                    edit(kustomization, artifact, folder);
                });
    }

    private static Optional<Path> kustomizationIn(Artifact artifact, Path folder) {
        return Kustomize.fileIn(folder).filter(artifact.ignored().negate());
    }

    /** Every YAML file at any depth, but that a folder with a kustomization is taken whole. */
    private static List<String> scan(Artifact artifact, Path folder) {
        return Folders.walk(folder, inner -> kustomizationIn(artifact, inner).isEmpty()).stream()
                .filter(path -> Files.isDirectory(path)
                        ? kustomizationIn(artifact, path).isPresent()
                        : path.toString().matches("(?s).*\\.ya?ml")
                                && !artifact.ignored().test(path))
                .map(path -> "./" + folder.relativize(path))
                .toList();
    }

    private void edit(ObjectNode file, Artifact artifact, Path folder) {
        Map.of("targetNamespace", "namespace", "namePrefix", "namePrefix", "nameSuffix", "nameSuffix")
                .forEach((from, to) -> {
                    if (!spec.get(from).text().isEmpty()) {
                        file.put(to, spec.get(from).text());
                    }
                });
        addPatches(file, spec);
        KustomizationEdits.addComponents(file, spec, artifact.checkout(), folder);
        if (spec.get("buildMetadata").isPresent()) {
            file.set("buildMetadata", Json.array(spec.get("buildMetadata").texts()));
        }
    }

    /** Adds the patches and images of a Kustomization or a post-renderer, in the forms of all API versions. */
    static void addPatches(ObjectNode file, Fields from) {
        KustomizationEdits.append(file, "patches", from.get("patches").items());
        for (Fields patch : from.get("patchesStrategicMerge").items()) {
            KustomizationEdits.list(file, "patches").addObject().put("patch", YamlWriter.write(patch.value()));
        }
        for (Fields patch : from.get("patchesJson6902").items()) {
            KustomizationEdits.list(file, "patches")
                    .addObject()
                    .put("patch", patch.get("patch").value().toString())
                    .set("target", patch.get("target").value());
        }
        for (Fields image : from.get("images").items()) {
            ObjectNode entry =
                    KustomizationEdits.named(file, "images", image.get("name").text());
            if (image.get("newTag").isPresent() || image.get("digest").isPresent()) {
                entry.remove(List.of("newTag", "digest"));
            }
            image.entries().forEach((key, value) -> entry.put(key, value.text()));
        }
    }

    private Manifest hinted(Manifest object) {
        Hints hints = object.hints().withHook(null);
        boolean untouched = is(object, "reconcile", "disabled") || is(object, "ssa", "Ignore");
        boolean kept = untouched || is(object, "prune", "disabled");
        String deletion = spec.get("deletionPolicy").textOr("MirrorPrune");
        boolean orphaned = deletion.equals("Orphan")
                || (deletion.equals("MirrorPrune") && !spec.get("prune").flag(false));
        Map<Hints.Flag, Boolean> flags = Map.of(
                Hints.Flag.SKIP,
                untouched,
                Hints.Flag.KEEP_ON_PRUNE,
                kept,
                Hints.Flag.KEEP_ON_DELETE,
                kept || orphaned,
                Hints.Flag.RECREATE,
                spec.get("force").flag(false) || is(object, "force", "enabled"),
                Hints.Flag.CREATE_ONLY,
                is(object, "ssa", "IfNotPresent"),
                Hints.Flag.MERGE,
                is(object, "ssa", "Merge"));
        for (Map.Entry<Hints.Flag, Boolean> flag : flags.entrySet()) {
            hints = flag.getValue() ? hints.with(flag.getKey()) : hints;
        }
        return object.with(hints);
    }

    /** Whether the object has this setting of kustomize-controller's, as an annotation or a label. */
    static boolean is(Manifest object, String setting, String value) {
        return object.annotation(PREFIX + setting).equalsIgnoreCase(value)
                || object.label(PREFIX + setting).equalsIgnoreCase(value);
    }
}
