package dev.stowage.controller;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.stowage.manifest.StowageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** The controller's one port: probes, metrics and the push hook. */
final class Endpoints implements AutoCloseable {
    private record Reply(int code, String text) {}

    private final Services services;
    private final Replicas replicas;
    private final BooleanSupplier watching;
    private final HttpServer server;

    Endpoints(Services services, Replicas replicas, BooleanSupplier watching) {
        this.services = services;
        this.replicas = replicas;
        this.watching = watching;
        // A client that never finishes its request would hold its buffer for ever.
        System.setProperty("sun.net.httpserver.maxReqTime", "30");
        try {
            server = HttpServer.create(services.settings().address(), 0);
        } catch (IOException e) {
            throw StowageException.io("listen on " + services.settings().address(), e);
        }
        server.setExecutor(Executors.newFixedThreadPool(8, Thread.ofVirtual().factory()));
        server.createContext("/", this::serve);
        server.start();
    }

    int port() {
        return server.getAddress().getPort();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Reply reply = switch (exchange.getRequestMethod() + " "
                    + exchange.getRequestURI().getPath()) {
                case "GET /healthz" -> new Reply(200, "ok\n");
                case "GET /readyz" ->
                    watching.getAsBoolean() && replicas.isMember()
                            ? new Reply(200, "ok\n")
                            : new Reply(503, "not watching Projects, or not renewing its Lease\n");
                case "GET /metrics" -> new Reply(200, services.metrics().text());
                case "POST /hooks/push" -> push(exchange);
                default -> new Reply(404, "not found\n");
            };
            byte[] body = reply.text().getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
            exchange.sendResponseHeaders(reply.code(), body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private Reply push(HttpExchange exchange) throws IOException {
        Path secret = services.settings().hookSecret();
        if (secret == null) {
            return new Reply(404, "this controller has no --hook-secret-file\n");
        }
        byte[] body = exchange.getRequestBody().readNBytes(PushHook.LARGEST + 1);
        if (body.length > PushHook.LARGEST) {
            return new Reply(413, "too large\n");
        }
        try {
            boolean signed = Stream.of("X-Hub-Signature-256", "X-Hub-Signature")
                    .map(exchange.getRequestHeaders()::getFirst)
                    .anyMatch(signature -> signature != null && new PushHook(secret).isSigned(body, signature));
            if (!signed) {
                return new Reply(401, "expected a valid X-Hub-Signature-256\n");
            }
            Set<String> sources = PushHook.sourceKeys(body);
            if (sources.isEmpty()) {
                return new Reply(400, "expected JSON that names a repository\n");
            }
            replicas.announce(sources);
            return new Reply(202, "accepted\n");
        } catch (StowageException e) {
            services.log()
                    .warn("cannot take a push hook", "error", e.toFinding().message());
            return new Reply(503, "try again\n");
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
