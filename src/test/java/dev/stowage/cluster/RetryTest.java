package dev.stowage.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stowage.manifest.Json;
import dev.stowage.testing.TestCluster;
import dev.stowage.testing.TestServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Answers that a healthy API server cannot be made to give, from a scripted one. */
class RetryTest {
    /** A status and a body; or "drop", for no answer. */
    private final Queue<String> script = new ConcurrentLinkedQueue<>();

    private final TestServer server = new TestServer(exchange -> {
        String[] next = (script.isEmpty() ? "200 {}" : script.remove()).split(" ", 2);
        if (!next[0].equals("drop")) {
            TestServer.reply(exchange, Integer.parseInt(next[0]), next[1].getBytes(UTF_8));
        }
    });
    private final Cluster cluster =
            new Cluster(new Access(Json.object().put("server", server.url()), Json.object(), Map.of()).toConfig());

    @AfterEach
    void stop() {
        cluster.close();
        server.close();
    }

    @Test
    void passingFaultsAreRetried() {
        script.addAll(List.of("429 slow down", "500 {}", "drop", "502 <html>", "503 {}", "200 {\"done\": true}"));
        assertThat(cluster.send(Request.update("/x", Json.object())).has("done"))
                .isTrue();
        assertThat(server.drain()).hasSize(6);
    }

    @Test
    void aVerdictIsNotRetried() {
        for (String verdict : List.of(
                "400 {}",
                "401 {}",
                "403 {}",
                "409 {}",
                "422 {}",
                "500 {\"message\": \"failed to create typed patch object\"}")) {
            script.add(verdict);
            assertThatThrownBy(() -> cluster.send(Request.get("/x"))).isInstanceOf(ApiException.class);
            assertThat(server.drain()).as(verdict).hasSize(1);
        }
    }

    @Test
    void aRequestWithoutPatienceStillWaitsOutThrottling() {
        script.addAll(List.of("429 {}", "503 {\"message\": \"starting\"}"));
        assertThatThrownBy(() -> cluster.send(Request.get("/x").patience(Duration.ZERO)))
                .hasMessage("starting");
    }

    @Test
    void aPageThatIsNotTheApiIsNamed() {
        script.add("200 <html>Sign in</html>");
        assertThatThrownBy(() -> cluster.send(Request.get("/version")))
                .hasMessageContaining("did not answer as Kubernetes does");
    }

    @Test
    void aWatchResumesFromItsLastBookmarkWithoutAGap() {
        String event =
                "{\"type\": \"%s\", \"object\": {\"metadata\": {\"name\": \"a\", \"resourceVersion\": \"%d\"}}}\n";
        script.add("200 " + event.formatted("ADDED", 3) + event.formatted("BOOKMARK", 7));
        script.add("200 " + event.formatted("DELETED", 9));
        Notes notes = new Notes();
        try (var _ = new Watch(cluster, Request.get("/x").with("resourceVersion", "1"), notes)) {
            TestCluster.await("the second stream", () -> notes.heard.size() > 1);
        }
        assertThat(notes.heard).containsExactly("ADDED a", "DELETED a");
        assertThat(server.drain().get(1).uri()).endsWith("resourceVersion=7");
    }
}
