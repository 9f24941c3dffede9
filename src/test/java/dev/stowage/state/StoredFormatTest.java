package dev.stowage.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.cluster.Request;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Manifests;
import dev.stowage.manifest.Text;
import dev.stowage.testing.Cli;
import dev.stowage.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a release stored must open in every later one. The stored Secrets are those that release wrote: never edit them. */
class StoredFormatTest {
    private static final Path FORMAT_1 = Path.of("src/test/resources/stored/format-1");

    private static Cli.Run run(Object... arguments) {
        return Cli.run(Stream.concat(Arrays.stream(arguments), Stream.of("-n", "format-1"))
                .toArray());
    }

    @Test
    void formatOneOpensWholeAndCanBeRolledBackAndUpgraded() {
        TestCluster.put("format-1", Text.read(FORMAT_1.resolve("cluster.yaml")));
        Request settings = Request.get("/api/v1/namespaces/format-1/configmaps/settings");

        run("history", "app").expect(0, "install", "upgrade", "app-1.0.0");
        run("rollback", "app", "1").expect(0);
        assertThat(Json.text(TestCluster.cluster().send(settings), "data", "level"))
                .isEqualTo("one");
        run("apply", FORMAT_1.resolve("app"), "--set", "level=four").expect(0, "upgrade");
        run("history", "app").expect(0, "4");
        run("delete", "app", "--yes").expect(0);
        assertThat(TestCluster.cluster().find(settings)).isEmpty();
    }

    @Test
    void everyFieldOfFormatOneIsRead() throws IOException {
        List<Manifest> secrets = Manifests.read(FORMAT_1.resolve("cluster.yaml")).stream()
                .filter(object -> object.name().startsWith("stowage."))
                .toList();

        assertThat(secrets).hasSize(3);
        for (Manifest secret : secrets) {
            ObjectNode stored = Gzip.unpack(Base64.getDecoder().decode(Json.text(secret.body(), "data", "content")));
            JsonNode again = stored.has("unit")
                    ? RecordFormat.write(RecordFormat.read(stored))
                    : RevisionFormat.write(RevisionFormat.read(stored));
            assertThat(again).isEqualTo(stored);
        }
    }
}
