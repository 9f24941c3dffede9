package dev.stowage.apply;

import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.manifest.Json;
import java.time.Duration;
import java.util.function.Consumer;
import tools.jackson.databind.node.ObjectNode;

/**
 * The means of one step.
 *
 * @param cluster as the unit's user, and as patient as its timeout
 * @param waiting takes what the step is waiting for
 */
record Task(Cluster cluster, Duration timeout, Consumer<String> waiting) {
    ObjectNode send(Request request) {
        return Json.parse(cluster.bytes(request, passing -> waiting.accept(passing.reason())));
    }
}
