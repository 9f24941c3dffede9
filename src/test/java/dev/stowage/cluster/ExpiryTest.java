package dev.stowage.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.manifest.Json;
import dev.stowage.programs.Parallel;
import dev.stowage.sandbox.Sandbox;
import dev.stowage.testing.TestCluster;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/** Against a real API server that forgets its history every second. */
class ExpiryTest {
    private static final String MAPS = "/api/v1/namespaces/default/configmaps";

    private static Sandbox sandbox;
    private static Cluster cluster;

    @BeforeAll
    static void start() {
        sandbox = Sandbox.start(
                TestCluster.PROGRAMS,
                new Sandbox.Options(
                        TestCluster.KUBE_VERSION,
                        false,
                        false,
                        List.of("--etcd-compaction-interval=1s", "--watch-cache=false")));
        cluster = sandbox.connect();
    }

    @AfterAll
    static void stop() {
        cluster.close();
        sandbox.close();
    }

    private static String put(String set, String name) {
        ObjectNode map = Json.object().put("apiVersion", "v1").put("kind", "ConfigMap");
        map.putObject("metadata").put("name", name).putObject("labels").put("set", set);
        return Json.text(cluster.send(Request.apply(MAPS + "/" + name, map, "test")), "metadata", "resourceVersion");
    }

    private static Request all(String set) {
        return Request.get(MAPS).with("labelSelector", "set=" + set);
    }

    private static void awaitExpiry(String version) {
        TestCluster.await("compaction", () -> {
            try {
                cluster.send(Request.get(MAPS)
                        .with("limit", "1")
                        .with("resourceVersion", version)
                        .with("resourceVersionMatch", "Exact"));
                return false;
            } catch (ApiException e) {
                return e.isExpired();
            }
        });
    }

    @Test
    void aListGoesOnPastAnExpiredContinueToken() {
        List<String> names =
                IntStream.range(1000, 1520).mapToObj(i -> "page-" + i).toList();
        Parallel.each(names, 16, name -> put("paged", name));
        List<String> seen = new ArrayList<>();
        Pages.FEWEST.read(cluster, all("paged"), item -> {
            if (seen.isEmpty()) {
                awaitExpiry(put("paged", "page-late"));
            }
            assertThat(Json.text(item, "kind")).isEqualTo("ConfigMap");
            seen.add(Json.text(item, "metadata", "name"));
        });
        // Only a newer snapshot holds the late one.
        assertThat(seen)
                .startsWith(names.toArray(String[]::new))
                .endsWith("page-late")
                .hasSize(521);
    }

    @Test
    void aWatchFromAnExpiredVersionReportsAGapAndStartsAgain() {
        String old = put("expired", "before");
        awaitExpiry(put("expired", "missed"));
        Notes notes = new Notes();
        try (var _ = new Watch(cluster, all("expired").with("resourceVersion", old), notes)) {
            notes.await("ADDED missed");
            put("expired", "after");
            notes.await("ADDED after");
            assertThat(notes.heard).containsExactly("gap", "ADDED before", "ADDED missed", "ADDED after");
        }
    }

    @Test
    void watchesOutliveARestartOfTheServer() {
        put("restart", "first");
        List<Notes> all = Stream.generate(Notes::new).limit(10).toList();
        List<Watch> watches = all.stream()
                .map(notes -> new Watch(cluster, all("restart"), notes))
                .toList();
        try {
            all.forEach(notes -> notes.await("ADDED first"));
            sandbox.restartServer();
            put("restart", "second");
            all.forEach(notes -> notes.await("ADDED second"));
        } finally {
            watches.forEach(Watch::close);
        }
    }
}
