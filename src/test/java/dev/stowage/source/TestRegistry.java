package dev.stowage.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.stowage.manifest.Digest;
import dev.stowage.programs.Command;
import dev.stowage.programs.Lazy;
import dev.stowage.programs.Programs;
import dev.stowage.programs.Proxies;
import dev.stowage.programs.Workspace;
import dev.stowage.sandbox.Sandbox;
import dev.stowage.testing.TestServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The real Distribution registry on loopback. Several may serve one folder, each with its own settings. */
public final class TestRegistry implements AutoCloseable {
    private static final Lazy<Optional<Path>> PROGRAM = new Lazy<>(TestRegistry::find);

    private final int port = Sandbox.freePort();
    private final Path log;
    private final Process process;

    /** Takes settings as the registry's environment variables. */
    public TestRegistry(Path folder, Map<String, String> settings) {
        assumeTrue(PROGRAM.get().isPresent(), "docker-registry is not on PATH, and apt cannot supply it");
        String configuration =
                "version: 0.1\nstorage: {filesystem: {rootdirectory: '%s'}}\nhttp: {addr: '127.0.0.1:%d'}\nlog: {level: error}\n"
                        .formatted(folder.resolve("storage"), port);
        Path file = Workspace.write(folder.resolve(port + ".yaml"), configuration.getBytes(UTF_8));
        log = folder.resolve(port + ".log");
        process = TestServer.awaitPort(
                new Command(PROGRAM.get().orElseThrow(), settings)
                        .args("serve", file.toString())
                        .start(log),
                port);
    }

    public String host() {
        return "127.0.0.1:" + port;
    }

    /** One line a request. */
    String log() throws IOException {
        return Files.readString(log);
    }

    /** Pushes an artifact as Flux does, and returns its digest. */
    public String push(String name, String tag, byte[] layer) throws IOException, InterruptedException {
        String manifest = """
                {"schemaVersion": 2, "mediaType": "application/vnd.oci.image.manifest.v1+json",
                 "config": {"mediaType": "application/vnd.cncf.flux.config.v1+json", %s},
                 "layers": [{"mediaType": "application/vnd.cncf.flux.content.v1.tar+gzip", %s}]}""".formatted(upload(name, "{}".getBytes(UTF_8)), upload(name, layer));
        send(
                "PUT",
                "http://" + host() + "/v2/" + name + "/manifests/" + tag,
                "application/vnd.oci.image.manifest.v1+json",
                manifest.getBytes(UTF_8));
        return "sha256:" + Digest.sha256(manifest.getBytes(UTF_8));
    }

    private String upload(String name, byte[] blob) throws IOException, InterruptedException {
        String digest = "sha256:" + Digest.sha256(blob);
        String place = send(
                "POST",
                "http://" + host() + "/v2/" + name + "/blobs/uploads/",
                "application/octet-stream",
                new byte[0]);
        send("PUT", place + "&digest=" + digest, "application/octet-stream", blob);
        return "\"digest\": \"%s\", \"size\": %d".formatted(digest, blob.length);
    }

    private static String send(String method, String url, String type, byte[] body)
            throws IOException, InterruptedException {
        Proxies.allowPasswords(); // for the tests that follow in this JVM
        try (HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            var reply = client.send(
                    HttpRequest.newBuilder(URI.create(url))
                            .header("Content-Type", type)
                            .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
            assertThat(reply.statusCode()).as(reply.body()).isBetween(200, 202);
            return reply.headers().firstValue("Location").orElse("");
        }
    }

    /** Conda-forge has no registry, so Debian's package is unpacked into the user's cache. That needs no root. */
    private static Optional<Path> find() {
        Workspace workspace = new Workspace(System.getenv());
        Programs programs = new Programs(workspace, false, _ -> {});
        Path folder = workspace.cache("test-registry");
        Path unpacked = folder.resolve("usr/bin/docker-registry");
        if (programs.onPath("docker-registry").isEmpty()
                && !Files.exists(unpacked)
                && programs.onPath("apt-get").isPresent()) {
            String lists = "Dir::State::Lists="
                    + Workspace.createPrivate(folder.resolve("lists/partial")).getParent();
            Path apt = programs.onPath("apt-get").orElseThrow();
            new Command(apt, System.getenv())
                    .args("-o", lists, "-o", "Dir::Cache=" + folder, "update")
                    .run();
            new Command(apt, System.getenv())
                    .in(folder)
                    .args("-o", lists, "-o", "Dir::Cache=" + folder, "download", "docker-registry")
                    .run();
            try (Stream<Path> files = Files.list(folder)) {
                files.filter(file -> file.toString().endsWith(".deb"))
                        .toList()
                        .forEach(file -> new Command(programs.onPath("dpkg-deb").orElseThrow(), System.getenv())
                                .args("-x", file.toString(), folder.toString())
                                .run());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            Workspace.delete(folder.resolve("lists"));
        }
        return programs.onPath("docker-registry").or(() -> Optional.of(unpacked).filter(Files::exists));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
