package dev.stowage.render;

import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Manifest;
import dev.stowage.state.Surroundings;
import java.util.IdentityHashMap;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * One render of one unit, before namespaces are given.
 *
 * @param known shared by the renders of its unit
 * @param upgrade and {@code revision} are what its charts were told
 */
record Output(
        List<Manifest> objects, Hashes known, String notes, Surroundings surroundings, boolean upgrade, int revision) {
    /** Hashes each tree once, as the renders of a chart share the trees of its CRDs. */
    static final class Hashes {
        private final IdentityHashMap<JsonNode, String> byTree = new IdentityHashMap<>();

        synchronized String of(Manifest object) {
            return byTree.computeIfAbsent(object.body(), Digest::of);
        }
    }

    /** Of the objects, in their order. */
    List<String> hashes() {
        return objects.stream().map(known::of).toList();
    }

    Output with(List<Manifest> other) {
        return new Output(other, known, notes, surroundings, upgrade, revision);
    }

    /** Leaves hooks out: they are often named at random, and change nothing that stays in the cluster. */
    String digest() {
        return Digest.of(objects.stream()
                .filter(object -> !object.isHook())
                .map(known::of)
                .sorted()
                .toArray(String[]::new));
    }

    List<Crd> crds() {
        return objects.stream()
                .filter(object -> object.isCrd() && !object.has(Hints.Flag.SKIP) && !object.has(Hints.Flag.DELETE))
                .map(object -> new Crd(object.body()))
                .toList();
    }
}
