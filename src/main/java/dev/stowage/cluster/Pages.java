package dev.stowage.cluster;

import dev.stowage.manifest.Json;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads a collection a page at a time. If the server's snapshot expires on the way, the rest comes from a newer one.
 *
 * @param first how many objects to ask for before their size is known
 * @param bytes how large a later page should be at most
 */
public record Pages(int first, long bytes) {
    /** The most objects in one page. */
    public static final int FULL = 500;

    /** For a reader that keeps what it reads. */
    public static final Pages FEWEST = new Pages(FULL, Long.MAX_VALUE);

    /** For a reader that must get by in little memory, though an object may take a megabyte. */
    public static final Pages SMALL = new Pages(16, 4 << 20);

    /** Returns the resource version to watch from. */
    public String read(Cluster cluster, Request list, Consumer<ObjectNode> visitor) {
        String token = "";
        String version = "";
        long limit = first;
        while (true) {
            byte[] body;
            try {
                Request next =
                        token.isEmpty() ? list : list.without("resourceVersion").without("resourceVersionMatch");
                body = cluster.bytes(next.with("limit", String.valueOf(limit)).with("continue", token));
            } catch (ApiException e) {
                token = Json.text(e.status(), "metadata", "continue");
                if (!e.isExpired() || token.isEmpty()) {
                    throw e;
                }
                continue;
            }
            ObjectNode page = cluster.parse(body);
            version = version.isEmpty() ? Json.text(page, "metadata", "resourceVersion") : version;
            for (JsonNode item : page.path("items")) {
                visitor.accept(typed((ObjectNode) item, page));
            }
            token = Json.text(page, "metadata", "continue");
            if (token.isEmpty()) {
                return version;
            }
            int each = body.length / Math.max(1, page.path("items").size());
            limit = Math.clamp(bytes / each, 1, FULL);
        }
    }

    /** Items of built-in kinds come without their kind. */
    private static ObjectNode typed(ObjectNode item, ObjectNode page) {
        String listKind = Json.text(page, "kind");
        return item.has("kind") || !listKind.endsWith("List")
                ? item
                : item.put("apiVersion", Json.text(page, "apiVersion"))
                        .put("kind", listKind.substring(0, listKind.length() - 4));
    }
}
