package dev.stowage.read.flux;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Hook;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.programs.Kustomize;
import dev.stowage.read.Fields;
import dev.stowage.read.ReadContext;
import dev.stowage.read.Values;
import dev.stowage.read.gitops.Definition;
import dev.stowage.read.gitops.LiveController;
import dev.stowage.source.ChartFiles;
import dev.stowage.unit.Content;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** One HelmRelease as a unit, under the release name and in the storage namespace that helm-controller uses. */
final class HelmRelease {
    private static final int LONGEST_NAME = 53;

    private final Definition definition;
    private final ReadContext context;
    private final References references;
    private final Artifacts artifacts;
    private final Fields spec;

    HelmRelease(Definition definition, ReadContext context, References references, Artifacts artifacts) {
        this.definition = definition;
        this.context = context;
        this.references = references;
        this.artifacts = artifacts;
        this.spec = definition.spec();
    }

    Unit.Builder unit(UnitId id) {
        definition.checkKeys(
                spec,
                "chart chartRef interval timeout suspend dependsOn releaseName targetNamespace storageNamespace values valuesFrom"
                        + " postRenderers postRenderStrategy commonMetadata install upgrade test rollback uninstall driftDetection"
                        + " maxHistory serviceAccountName persistentClient waitStrategy healthCheckExprs",
                context.findings());
        return definition
                .unit(id, this::content)
                .helmRelease(release())
                .trait(Unit.Trait.WAIT, Units.waits(definition))
                .trait(
                        Unit.Trait.RESETS_VALUES,
                        !spec.get("upgrade").get("preserveValues").flag(false));
    }

    private UnitId release() {
        String target = spec.get("targetNamespace").text();
        String name =
                spec.get("releaseName").textOr(target.isEmpty() ? definition.name() : target + "-" + definition.name());
        return new UnitId(
                spec.get("storageNamespace").textOr(definition.namespace()),
                name.length() <= LONGEST_NAME
                        ? name
                        : name.substring(0, 40) + "-"
                                + Digest.sha256(name.getBytes(UTF_8)).substring(0, 12));
    }

    private Content content() {
        ChartFiles files = new ReleaseChart(definition, context, artifacts).files();
        Values values = new ReleaseValues(definition, context, references).read();
        boolean validate = !spec.get("install").get("disableSchemaValidation").flag(false)
                && !spec.get("upgrade").get("disableSchemaValidation").flag(false);
        Content chart = new Content.Chart(
                files,
                release().name(),
                spec.get("targetNamespace").textOr(definition.namespace()),
                values.merged(),
                values.settings(),
                new Content.Chart.Mode(true, true, takesCrds(), "", List.of(), validate));
        ObjectNode edits = Json.merge(Json.object(), spec.value())
                .retain(
                        "postRenderers",
                        "postRenderStrategy",
                        "commonMetadata",
                        "driftDetection",
                        "healthCheckExprs",
                        "install",
                        "upgrade",
                        "rollback",
                        "uninstall");
        return new Content.Transformed(
                chart, Digest.of(edits.put("id", definition.id().key())), this::edit);
    }

    private String crdPolicy(String phase) {
        Fields policy = spec.get(phase).get("crds");
        if (!List.of("", "Skip", "Create", "CreateReplace").contains(policy.text())) {
            throw policy.fault("unknown crds policy '" + policy.text() + "'", "Use Skip, Create or CreateReplace.");
        }
        return spec.get(phase).get("skipCRDs").flag(false) ? "Skip" : policy.text();
    }

    private boolean takesCrds() {
        return !crdPolicy("install").equals("Skip") || (crdPolicy("upgrade").startsWith("Create") && isInstalled());
    }

    private boolean isInstalled() {
        return !LiveController.list(
                        context.target(),
                        Kind.SECRET,
                        release().namespace(),
                        "owner=helm,status=deployed,name=" + release().name())
                .isEmpty();
    }

    private List<Manifest> edit(List<Manifest> objects) {
        Map<Boolean, List<Manifest>> inCrds =
                objects.stream().collect(Collectors.partitioningBy(object -> object.has(Hints.Flag.IN_CRDS_FOLDER)));
        boolean frozen = crdPolicy("upgrade").equals("Skip");
        ObjectRules rules =
                new ObjectRules(definition, spec.get("driftDetection").get("ignore"));
        return Stream.concat(
                        inCrds.getOrDefault(true, List.of()).stream()
                                .map(object -> frozen ? object.with(Hints.Flag.CREATE_ONLY) : object),
                        postRendered(inCrds.getOrDefault(false, List.of())).stream()
                                .map(rules::apply)
                                .map(this::withoutDisabledHooks))
                .toList();
    }

    private List<Manifest> postRendered(List<Manifest> objects) {
        List<Manifest> hooks = objects.stream().filter(Manifest::isHook).toList();
        List<Manifest> others =
                objects.stream().filter(object -> !object.isHook()).toList();
        return switch (spec.get("postRenderStrategy").text()) {
            case "nohooks" ->
                Stream.concat(transformed(others).stream(), hooks.stream()).toList();
            case "separate" ->
                Stream.concat(transformed(others).stream(), transformed(hooks).stream())
                        .toList();
            default -> transformed(objects);
        };
    }

    private List<Manifest> transformed(List<Manifest> objects) {
        List<Manifest> result = objects;
        for (Fields renderer : spec.get("postRenderers").items()) {
            ObjectNode kustomization = Json.object();
            Kustomization.addPatches(kustomization, renderer.get("kustomize"));
            if (!kustomization.isEmpty() && !result.isEmpty()) {
                result = new Kustomize(context.programs()).transform(result, kustomization, renderer.origin());
            }
        }
        return result;
    }

    private Manifest withoutDisabledHooks(Manifest object) {
        Hook hook = object.hints().hook();
        if (hook == null) {
            return object;
        }
        Set<Hook.Event> events = EnumSet.noneOf(Hook.Event.class);
        hook.events().stream()
                .filter(event -> !spec.get(phaseOf(event)).get("disableHooks").flag(false))
                .forEach(events::add);
        return object.with(object.hints().withHook(new Hook(events, hook.weight(), hook.deletions())));
    }

    private static String phaseOf(Hook.Event event) {
        return switch (event) {
            case PRE_INSTALL, POST_INSTALL -> "install";
            case PRE_UPGRADE, POST_UPGRADE, FAILURE -> "upgrade";
            case PRE_ROLLBACK, POST_ROLLBACK -> "rollback";
            case PRE_DELETE, POST_DELETE -> "uninstall";
            case TEST -> "test";
        };
    }
}
