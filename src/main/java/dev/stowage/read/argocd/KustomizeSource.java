package dev.stowage.read.argocd;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Origin;
import dev.stowage.programs.Kustomize;
import dev.stowage.read.Fields;
import dev.stowage.read.gitops.KustomizationEdits;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A kustomization, with the edits that Argo CD makes to it before it builds. */
record KustomizeSource(Source source) {
    private static final Pattern IMAGE = Pattern.compile("(?:([^=]+)=)?(.+?)(?::([\\w*][\\w.-]*))?(?:@(.+))?");

    List<Manifest> objects() {
        Fields overrides = source.fields().get("kustomize");
        source.application()
                .checkKeys(
                        overrides,
                        "namePrefix nameSuffix namespace images replicas commonLabels commonAnnotations patches components"
                                + " labelWithoutSelector labelIncludeTemplates forceCommonLabels forceCommonAnnotations version"
                                + " commonAnnotationsEnvsubst ignoreMissingComponents kubeVersion apiVersions");
        Path file = Kustomize.fileIn(source.folder())
                .orElseThrow(() -> overrides.fault(
                        "the folder has no kustomization.yaml", "Add one, or remove the kustomize settings."));
        return new Kustomize(source.application().context().programs())
                .within(source.checkout().root())
                .withLooseFiles()
                .build(source.folder(), Origin.of(file), kustomization -> edit(kustomization, overrides));
    }

    private void edit(ObjectNode file, Fields overrides) {
        for (String key : List.of("namePrefix", "nameSuffix", "namespace")) {
            if (!overrides.get(key).text().isEmpty()) {
                file.put(key, overrides.get(key).text());
            }
        }
        overrides.get("images").items().forEach(image -> setImage(file, image));
        for (Fields replica : overrides.get("replicas").items()) {
            String count = Json.text(replica.get("count").value());
            if (!count.matches("\\d{1,9}")) {
                throw replica.fault("a replica count must be a whole number", "");
            }
            KustomizationEdits.named(file, "replicas", replica.get("name").text())
                    .put("count", Integer.parseInt(count));
        }
        addLabels(file, overrides);
        boolean expanded = overrides.get("commonAnnotationsEnvsubst").flag(false);
        overrides
                .get("commonAnnotations")
                .entries()
                .forEach((key, value) -> Json.ensure(file, "commonAnnotations")
                        .put(key, expanded ? source.expand(value.text()) : value.text()));
        KustomizationEdits.append(file, "patches", overrides.get("patches").items());
        KustomizationEdits.addComponents(file, overrides, source.checkout(), source.folder());
    }

    private void addLabels(ObjectNode file, Fields overrides) {
        ObjectNode pairs = Json.object();
        overrides.get("commonLabels").entries().forEach((key, value) -> pairs.put(key, source.expand(value.text())));
        if (pairs.isEmpty()) {
            return;
        }
        if (overrides.get("labelWithoutSelector").flag(false)) {
            KustomizationEdits.list(file, "labels")
                    .addObject()
                    .put(
                            "includeTemplates",
                            overrides.get("labelIncludeTemplates").flag(false))
                    .set("pairs", pairs);
        } else {
            Json.ensure(file, "commonLabels").setAll(pairs);
        }
    }

    /** As {@code kustomize edit set image}: the entry is replaced, except for the parts given as a star. */
    private void setImage(ObjectNode file, Fields image) {
        Matcher parts = IMAGE.matcher(source.expand(image.text()));
        if (!parts.matches()) {
            throw image.fault("an image cannot be empty", "Write it as NAME=NEW_NAME:TAG or NAME:TAG.");
        }
        boolean renamed = parts.group(1) != null;
        ObjectNode entry = KustomizationEdits.named(file, "images", parts.group(renamed ? 1 : 2));
        setPart(entry, "newName", renamed ? parts.group(2) : null);
        setPart(entry, "newTag", parts.group(3));
        setPart(entry, "digest", parts.group(4));
    }

    private static void setPart(ObjectNode entry, String key, @Nullable String value) {
        if (value == null) {
            entry.remove(key);
        } else if (!value.equals("*")) {
            entry.put(key, value);
        }
    }
}
