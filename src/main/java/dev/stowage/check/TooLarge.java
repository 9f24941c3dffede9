package dev.stowage.check;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.read.argocd.SyncHints;
import dev.stowage.render.Item;
import dev.stowage.render.Rendered;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Client-side apply, Argo CD's default, keeps a copy of each object in an annotation. */
record TooLarge(Repository repository) implements Prediction {
    private static final int ANNOTATION_BYTES = 256 * 1024;

    @Override
    public Stream<Finding> about(Rendered unit) {
        if (repository.toolOf(unit) != Tool.ARGOCD) {
            return Stream.empty();
        }
        SyncHints options = SyncHints.of(unit.unit());
        return unit.items().stream()
                .filter(item -> !item.has(Hints.Flag.SKIP))
                .map(Item::manifest)
                .filter(object -> Stream.of("ServerSideApply", "Replace")
                        .noneMatch(option -> options.option(object, option).equals("true")))
                .filter(object -> annotationBytes(object) > ANNOTATION_BYTES)
                .map(object -> Finding.refusal(
                                "too-large",
                                "Argo CD cannot apply it client-side: its last-applied annotation would exceed "
                                        + ANNOTATION_BYTES + " bytes")
                        .about(object)
                        .remedy(Edits.syncOption(unit.unit(), "ServerSideApply=true")));
    }

    /** Go writes each of three characters as a six-byte escape. */
    private static long annotationBytes(Manifest object) {
        byte[] json = Json.bytes(object.body());
        long escaped = IntStream.range(0, json.length)
                .filter(i -> json[i] == '<' || json[i] == '>' || json[i] == '&')
                .count();
        return json.length
                + 5 * escaped
                + Json.bytes(Json.at(object.body(), "metadata").path("annotations")).length;
    }
}
