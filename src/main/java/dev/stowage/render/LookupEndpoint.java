package dev.stowage.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Apis;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Redactor;
import dev.stowage.manifest.StowageException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The cluster as one run of Helm sees it: on loopback, behind a random path, and read-only. Discovery holds the planned
 * kinds too. Every other read is forwarded and remembered.
 */
final class LookupEndpoint implements AutoCloseable {
    private final String secretPrefix = "/" + UUID.randomUUID();
    private final Map<String, String> lookups = new ConcurrentHashMap<>();
    private final Cluster cluster;
    private final Discovery discovery;
    private final Redactor redactor;
    private final HttpServer server;

    static {
        // Or each small reply waits 40 ms for an acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    LookupEndpoint(Cluster cluster, Apis apis, Redactor redactor) {
        this.cluster = cluster;
        this.discovery = new Discovery(apis);
        this.redactor = redactor;
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw StowageException.io("listen on loopback", e);
        }
        server.createContext(secretPrefix + "/", this::answer);
        server.start();
    }

    byte[] kubeconfig() {
        return ("apiVersion: v1\nkind: Config\ncurrent-context: c\ncontexts: [{name: c, context: {cluster: c}}]\n"
                        + "clusters: [{name: c, cluster: {server: 'http://localhost:"
                        + server.getAddress().getPort() + secretPrefix + "'}}]\n")
                .getBytes(UTF_8);
    }

    Map<String, String> lookups() {
        return Map.copyOf(lookups);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            if (!exchange.getRequestMethod().equals("GET")) {
                exchange.sendResponseHeaders(405, -1);
                return;
            }
            String path = exchange.getRequestURI().getRawPath().substring(secretPrefix.length());
            exchange.getResponseHeaders().set("Content-Type", Discovery.contentType(path));
            if (Discovery.covers(path)) {
                Optional<ObjectNode> reply = discovery.answer(path);
                send(exchange, reply.isPresent() ? 200 : 404, reply.orElse(Json.object()));
            } else {
                forward(exchange, path);
            }
        }
    }

    private void forward(HttpExchange exchange, String path) throws IOException {
        try {
            ObjectNode reply = cluster.send(Request.get(path));
            lookups.put(path, Lookups.digest(reply));
            if (Json.text(reply, "kind").equals("SecretList")) {
                reply.path("items").forEach(item -> redactor.learn(((ObjectNode) item).put("kind", "Secret")));
            }
            redactor.learn(reply);
            send(exchange, 200, reply);
        } catch (ApiException e) {
            lookups.put(path, Lookups.ABSENT);
            send(exchange, e.code() == 0 ? 502 : e.code(), e.status());
        }
    }

    private static void send(HttpExchange exchange, int code, JsonNode reply) throws IOException {
        byte[] body = Json.bytes(reply);
        exchange.sendResponseHeaders(code, body.length);
        exchange.getResponseBody().write(body);
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
