package dev.stowage.state;

import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.StowageException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Keeps JSON documents of any size in Secrets. What outgrows one Secret goes into parts that are named by their content
 * and written first, so the write of the first Secret replaces the document at once or not at all.
 */
final class Shelf {
    static final String KIND_LABEL = "stowage.dev/record";
    static final String OF_LABEL = "stowage.dev/record-of";

    private static final int FORMAT = 1;
    private static final String FORMAT_ANNOTATION = "stowage.dev/format";
    private static final String PARTS_ANNOTATION = "stowage.dev/parts";
    private static final int PART_BYTES = 900 << 10;

    private final Cluster cluster;

    Shelf(Cluster cluster) {
        this.cluster = cluster;
    }

    /** Returns the metadata of the first Secret. */
    JsonNode put(String namespace, String name, Map<String, String> labels, JsonNode document) {
        byte[] packed = Gzip.pack(document);
        List<String> parts = new ArrayList<>();
        for (int from = PART_BYTES; from < packed.length; from += PART_BYTES) {
            byte[] part = Arrays.copyOfRange(packed, from, Math.min(packed.length, from + PART_BYTES));
            parts.add(name + ".part-" + Digest.sha256(part).substring(0, 16));
            write(
                    namespace,
                    parts.getLast(),
                    Map.of(KIND_LABEL, "part", OF_LABEL, labels.getOrDefault(OF_LABEL, "")),
                    List.of(),
                    part);
        }
        return write(namespace, name, labels, parts, Arrays.copyOf(packed, Math.min(packed.length, PART_BYTES)));
    }

    /** The document that starts in this Secret. */
    ObjectNode open(JsonNode secret) {
        String namespace = Json.text(secret, "metadata", "namespace");
        String where = "the Secret " + namespace + "/" + Json.text(secret, "metadata", "name");
        if (!Json.text(secret, "metadata", "annotations", FORMAT_ANNOTATION).equals(String.valueOf(FORMAT))) {
            throw new StowageException(
                    where + " holds a record in a format that this Stowage does not know", "Upgrade Stowage.");
        }
        try {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            packed.write(content(secret));
            for (String part : partsOf(secret.path("metadata"))) {
                packed.write(content(cluster.send(Request.get(Resource.SECRETS.path(namespace, part)))));
            }
            return Gzip.unpack(packed.toByteArray());
        } catch (IOException | JacksonException _) {
            throw new StowageException(
                    where + " holds a damaged record",
                    "Delete that Secret; the next apply adopts the unit's objects again.");
        }
    }

    static List<String> partsOf(JsonNode metadata) {
        String parts = Json.text(metadata, "annotations", PARTS_ANNOTATION);
        return parts.isEmpty() ? List.of() : List.of(parts.split(","));
    }

    void delete(String namespace, String name) {
        cluster.find(Request.delete(Resource.SECRETS.path(namespace, name), ""));
    }

    private static byte[] content(JsonNode secret) {
        return Base64.getDecoder().decode(Json.text(secret, "data", "content"));
    }

    private JsonNode write(
            String namespace, String name, Map<String, String> labels, List<String> parts, byte[] content) {
        ObjectNode secret =
                Json.object().put("apiVersion", "v1").put("kind", "Secret").put("type", "stowage.dev/record");
        ObjectNode metadata = secret.putObject("metadata").put("name", name).put("namespace", namespace);
        labels.forEach(metadata.putObject("labels")::put);
        metadata.putObject("annotations")
                .put(FORMAT_ANNOTATION, String.valueOf(FORMAT))
                .put(PARTS_ANNOTATION, String.join(",", parts));
        secret.putObject("data").put("content", Base64.getEncoder().encodeToString(content));
        return cluster.send(Request.apply(Resource.SECRETS.path(namespace, name), secret, Stamp.MANAGER)
                        .metadataOnly())
                .path("metadata");
    }
}
