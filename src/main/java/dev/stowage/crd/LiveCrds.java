package dev.stowage.crd;

import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Suggestions;
import dev.stowage.programs.Parallel;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Fetches a cluster's CRDs. */
public final class LiveCrds {
    private LiveCrds() {}

    /** Those of these names that exist. */
    public static List<Crd> find(Cluster cluster, List<String> names) {
        return Parallel.map(names, Cluster.WIDTH / 4, name -> cluster.find(Request.get(Resource.CRDS.path("", name))))
                .stream()
                .flatMap(Optional::stream)
                .map(Crd::new)
                .toList();
    }

    /** Those that the user means by these names and groups, or all if none is given. */
    public static List<Crd> called(Cluster cluster, List<String> typed) {
        List<String> names = cluster
                .list(Request.get(Resource.CRDS.collection("")).metadataList())
                .stream()
                .map(crd -> Json.text(crd, "metadata", "name"))
                .toList();
        List<String> known = names.stream().flatMap(LiveCrds::spellings).toList();
        for (String wanted : typed) {
            if (!known.contains(wanted)) {
                throw new StowageException(
                        "the cluster has no CRD or group named " + wanted,
                        Suggestions.didYouMean(wanted, known) + "'stowage crd status' lists them.");
            }
        }
        return find(
                cluster,
                names.stream()
                        .filter(name -> typed.isEmpty() || spellings(name).anyMatch(typed::contains))
                        .toList());
    }

    private static Stream<String> spellings(String name) {
        return Stream.of(name, name.substring(name.indexOf('.') + 1));
    }
}
