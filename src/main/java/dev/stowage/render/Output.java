package dev.stowage.render;

import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Manifest;
import dev.stowage.state.Surroundings;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One render of one unit, before namespaces are given.
 *
 * @param hashes of the objects, in their order
 * @param upgrade and {@code revision} are what its charts were told
 */
record Output(
        List<Manifest> objects,
        List<String> hashes,
        String notes,
        Surroundings surroundings,
        boolean upgrade,
        int revision) {
    static Output of(List<Manifest> objects, String notes, Surroundings surroundings, boolean upgrade, int revision) {
        return new Output(
                objects,
                objects.stream().map(object -> Digest.of(object.body())).toList(),
                notes,
                surroundings,
                upgrade,
                revision);
    }

    Output with(List<Manifest> other) {
        return of(other, notes, surroundings, upgrade, revision);
    }

    /** Leaves hooks out: they are often named at random, and change nothing that stays in the cluster. */
    String digest() {
        return Digest.of(IntStream.range(0, objects.size())
                .filter(i -> !objects.get(i).isHook())
                .mapToObj(hashes::get)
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
