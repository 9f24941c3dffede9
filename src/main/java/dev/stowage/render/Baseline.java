package dev.stowage.render;

import dev.stowage.cluster.Apis;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Manifest;
import dev.stowage.state.HelmRecord;
import dev.stowage.state.Revision;
import dev.stowage.state.UnitRecord;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An earlier revision with the same chart and values, whose random values are to be kept. */
record Baseline(List<Manifest> objects, boolean upgrade, int revision, Predicate<Output> sameOutput) {

    static Baseline of(UnitRecord record, Revision stored) {
        UnitRecord.Inputs inputs = record.inputs();
        return new Baseline(
                stored.objects(),
                inputs.upgrade(),
                record.revision(),
                next -> next.digest().equals(inputs.output()));
    }

    /** Nothing matches a revision that a failed one has followed. */
    static Baseline of(HelmRecord deployed, int latestRevision) {
        List<Manifest> objects = deployed.objects();
        Set<JsonNode> stored = inHelmManifest(objects);
        return new Baseline(
                objects,
                deployed.number() > 1,
                deployed.number(),
                next -> deployed.number() == latestRevision
                        && inHelmManifest(next.objects()).equals(stored));
    }

    boolean isMatchedBy(Output output) {
        return sameOutput.test(output);
    }

    /** Renders this revision again if its random values are all that differs, and otherwise the next, with those values. */
    Output renderLike(Recipe recipe, Apis apis, ObjectNode reused, Supplier<Output> nextRevision) {
        Output first = recipe.render(apis, reused, upgrade, revision);
        if (isMatchedBy(first)) {
            return first;
        }
        RandomValues drawn = new RandomValues(
                first.objects(), recipe.render(apis, reused, upgrade, revision).objects());
        Output kept = keeping(drawn, first);
        if (isMatchedBy(kept)) {
            return kept;
        }
        if (!first.surroundings().lookups().isEmpty()) {
            // A checksum of a password that was still random at the install differs from one of the password looked up
            // since.
            RandomValues atInstall =
                    new RandomValues(recipe.renderBlind(apis, reused), recipe.renderBlind(apis, reused));
            Output unrolled = keeping(atInstall.onPods(), kept);
            if (isMatchedBy(unrolled)) {
                return unrolled;
            }
        }
        return keeping(drawn, nextRevision.get());
    }

    private Output keeping(RandomValues values, Output output) {
        return output.with(values.asIn(objects, output.objects()));
    }

    private static Set<JsonNode> inHelmManifest(List<Manifest> objects) {
        return objects.stream()
                .filter(o -> !o.isHook() && !o.has(Hints.Flag.IN_CRDS_FOLDER))
                .map(Manifest::body)
                .collect(Collectors.toSet());
    }
}
