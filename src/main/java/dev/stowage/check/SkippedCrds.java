package dev.stowage.check;

import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.render.Item;
import dev.stowage.render.Rendered;
import java.util.List;
import java.util.stream.Stream;

/** Helm and Terraform read {@code crds/} at install only. By default, Flux adds what is new and changes nothing. */
record SkippedCrds(Repository repository, Providers providers) implements Prediction {
    @Override
    public Stream<Finding> about(Rendered unit) {
        Tool tool = repository.toolOf(unit);
        Manifest definition = unit.unit().definition();
        String policy = definition == null ? "" : Json.text(definition.body(), "spec", "upgrade", "crds");
        if (!repository.isHelmRelease(unit) || policy.equals("CreateReplace")) {
            return Stream.empty();
        }
        return CrdsFolder.differences(repository, unit).stream()
                .filter(difference -> providers.managing(difference.now().id()).isEmpty())
                .filter(difference -> tool != Tool.FLUX
                        || (difference.now().isCrd() && (difference.before() != null || policy.equals("Skip"))))
                .map(difference -> finding(unit, tool, difference));
    }

    private static Finding finding(Rendered unit, Tool tool, CrdsFolder.Difference difference) {
        Manifest now = difference.now();
        String who = switch (tool) {
            case TERRAFORM -> "helm_release";
            case FLUX -> "Flux";
            default -> "helm upgrade";
        };
        boolean needed = now.isCrd()
                && unit.items().stream()
                        .anyMatch(item ->
                                item.id().kind().equals(new Crd(now.body()).kind()) && !isServed(item, difference));
        Finding finding = needed
                ? Finding.refusal(
                        "crds-skipped", who + " will skip it, being in crds/, and fail on the objects that need it")
                : Finding.warning("crds-skipped", who + " will skip it, being in crds/");
        return finding.about(now)
                .evidence(List.of(difference.describe()))
                .remedy(
                        switch (tool) {
                            case TERRAFORM ->
                                "Before terraform apply, run: terraform show -json PLAN | stowage apply - --crds only";
                            case FLUX ->
                                Edits.add(
                                        Edits.definitionOf(unit.unit(), "HelmRelease"),
                                        "spec:\n  upgrade:\n    crds: CreateReplace");
                            default ->
                                "Before helm upgrade, run stowage apply with the same chart and values, and --crds only.";
                        });
    }

    private static boolean isServed(Item item, CrdsFolder.Difference difference) {
        Manifest before = difference.before();
        return before != null && new Crd(before.body()).servedVersions().contains(item.version());
    }
}
