package dev.stowage.crd;

import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Pages;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.StowageException;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A CRD's objects in all namespaces, a page at a time. Whatever keeps them from being listed is thrown. */
record Instances(Cluster cluster, Crd crd, String version) {

    static Instances of(Cluster cluster, Crd crd) {
        return new Instances(cluster, crd, View.readable(crd));
    }

    void each(Consumer<ObjectNode> visitor) {
        Pages.SMALL.read(cluster, list(), visitor);
    }

    /** Every version has the same metadata, and the server need not convert an object to the one it is stored in. */
    void eachMetadata(Consumer<ObjectNode> visitor) {
        // Through a webhook, going back to the old version could fail where staying in the new one needs no call.
        String cheapest = crd.convertsByWebhook()
                ? version
                : crd.storedVersions().stream()
                        .filter(crd.servedVersions()::contains)
                        .findFirst()
                        .orElse(version);
        Pages.SMALL.read(cluster, new Instances(cluster, crd, cheapest).list().metadataList(), visitor);
    }

    long count() {
        JsonNode page = cluster.send(list().metadataList().with("limit", "1"));
        if (Json.text(page, "metadata", "continue").isEmpty()
                || page.path("metadata").has("remainingItemCount")) {
            return page.path("items").size() + Json.number(page, "metadata", "remainingItemCount");
        }
        LongAdder count = new LongAdder();
        eachMetadata(_ -> count.increment());
        return count.sum();
    }

    ObjectId id(JsonNode object) {
        return new ObjectId(
                crd.kind(), Json.text(object, "metadata", "namespace"), Json.text(object, "metadata", "name"));
    }

    Resource resource() {
        return Resource.of(crd, version);
    }

    private Request list() {
        if (version.isEmpty()) {
            throw new StowageException("the live CRD serves no version", "");
        }
        return Request.get(resource().collection(""));
    }
}
