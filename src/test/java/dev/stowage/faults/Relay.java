package dev.stowage.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Yaml;
import dev.stowage.programs.Parallel;
import dev.stowage.sandbox.Sandbox;
import dev.stowage.testing.TestServer;
import dev.stowage.testing.Tree;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Stands between Stowage and the real API server, and makes the way unreliable. */
final class Relay implements AutoCloseable {
    enum Fault {
        DROPPED_CONNECTION,
        DELAY,
        THROTTLING,
        SERVER_ERROR,
        LOST_REPLY,
        EXPIRED_TOKEN
    }

    /** What is done just before, or just after, the server takes a run's write with this number. */
    record Trap(int write, boolean after, Runnable action) {}

    final Map<Fault, Integer> injected = new ConcurrentHashMap<>();
    final AtomicInteger writes = new AtomicInteger();

    /** If not empty, the server seems to have been upgraded to this version. */
    volatile String claimedVersion = "";

    private final Sandbox sandbox;
    private final Random random;
    private final Path folder;
    private final HttpClient http;
    private final String serversToken;
    private final TestServer server = new TestServer(this::handle);
    private volatile String token = "";
    private Instant issued = Instant.EPOCH;
    private volatile double faultRate;
    private volatile Optional<Trap> trap = Optional.empty();

    Relay(Sandbox sandbox, long seed, Path folder) throws GeneralSecurityException, IOException {
        this.sandbox = sandbox;
        this.random = new Random(seed);
        this.folder = folder;
        KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
        trusted.load(null);
        trusted.setCertificateEntry(
                "sandbox",
                CertificateFactory.getInstance("X.509")
                        .generateCertificate(new ByteArrayInputStream(
                                sandbox.certificates().certificate().getBytes(UTF_8))));
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(trusted);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, trust.getTrustManagers(), null);
        http = HttpClient.newBuilder()
                .sslContext(tls)
                .version(HttpClient.Version.HTTP_1_1)
                .build();
        serversToken = Yaml.map(sandbox.kubeconfig()).at("/users/0/user/token").asString();
        expireToken();
        Tree.add(folder, "kubeconfig", """
                current-context: relay
                contexts: [{name: relay, context: {cluster: relay, user: relay}}]
                clusters: [{name: relay, cluster: {server: '%s'}}]
                users: [{name: relay, user: {tokenFile: token}}]
                """.formatted(server.url()));
    }

    Path kubeconfig() {
        return folder.resolve("kubeconfig");
    }

    /** Sets the share of requests that meet a fault, and the trap, for the next run. */
    void prepare(double rate, Optional<Trap> next) {
        faultRate = rate;
        trap = next;
        writes.set(0);
        server.drain();
    }

    /** A token lives at least a second. */
    private synchronized void expireToken() throws IOException {
        if (Instant.now().isBefore(issued.plusSeconds(1))) {
            return;
        }
        issued = Instant.now();
        String next = UUID.randomUUID().toString();
        Files.move(
                Files.writeString(folder.resolve("next"), next),
                folder.resolve("token"),
                StandardCopyOption.ATOMIC_MOVE);
        token = next;
    }

    private void handle(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readAllBytes();
        if (!TestServer.header(exchange, "Authorization").equals("Bearer " + token)) {
            TestServer.reply(exchange, 401, new byte[0]);
            return;
        }
        if (!claimedVersion.isEmpty() && exchange.getRequestURI().getPath().equals("/version")) {
            TestServer.reply(exchange, 200, Json.bytes(Json.object().put("gitVersion", claimedVersion)));
            return;
        }
        if (random.nextDouble() >= faultRate) {
            copy(forward(exchange, body), exchange);
            return;
        }
        Fault fault = Fault.values()[random.nextInt(Fault.values().length)];
        injected.merge(fault, 1, Integer::sum);
        switch (fault) {
            case DROPPED_CONNECTION -> {}
            case THROTTLING -> TestServer.reply(exchange, 429, new byte[0]);
            case SERVER_ERROR ->
                TestServer.reply(exchange, 500, "{\"message\": \"etcdserver: leader changed\"}".getBytes(UTF_8));
            case LOST_REPLY -> forward(exchange, body).body().close();
            case DELAY -> {
                Parallel.sleep(random.nextInt(300));
                copy(forward(exchange, body), exchange);
            }
            case EXPIRED_TOKEN -> {
                expireToken();
                copy(forward(exchange, body), exchange);
            }
        }
    }

    private HttpResponse<InputStream> forward(HttpExchange exchange, byte[] body) throws IOException {
        String uri = exchange.getRequestURI().toString();
        int write = exchange.getRequestMethod().equals("GET") || uri.contains("dryRun") ? -1 : writes.incrementAndGet();
        Optional<Trap> sprung = trap.filter(set -> set.write() == write);
        if (sprung.isPresent() && !sprung.get().after()) {
            sprung.get().action().run();
            throw new IOException("the write never reached the server");
        }
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("https://127.0.0.1:" + sandbox.port() + uri))
                .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofByteArray(body))
                .header("Authorization", "Bearer " + serversToken);
        Stream.of("Accept", "Content-Type", "User-Agent")
                .filter(exchange.getRequestHeaders()::containsKey)
                .forEach(name -> request.header(name, TestServer.header(exchange, name)));
        try {
            HttpResponse<InputStream> response = http.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
            sprung.ifPresent(set -> set.action().run());
            return response;
        } catch (InterruptedException e) {
            throw new IOException(e);
        }
    }

    /** Flushes each piece, since the reply may be a watch. */
    private static void copy(HttpResponse<InputStream> response, HttpExchange exchange) throws IOException {
        try (InputStream in = response.body()) {
            exchange.sendResponseHeaders(response.statusCode(), 0);
            byte[] piece = new byte[1 << 16];
            for (int length = in.read(piece); length >= 0; length = in.read(piece)) {
                exchange.getResponseBody().write(piece, 0, length);
                exchange.getResponseBody().flush();
            }
        }
    }

    @Override
    public void close() {
        server.close();
        http.shutdownNow();
    }
}
