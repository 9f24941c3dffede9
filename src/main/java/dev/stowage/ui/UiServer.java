package dev.stowage.ui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.stowage.manifest.StowageException;
import dev.stowage.report.Page;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Executors;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;

/** Serves the page. It speaks with the user's credentials, so its address holds a token that other users and other sites lack. */
public final class UiServer implements AutoCloseable {
    private record Reply(int code, String type, String body) {
        static Reply text(int code, String body) {
            return new Reply(code, "text/plain", body + "\n");
        }

        static Reply json(JsonNode body) {
            return new Reply(200, "application/json", body.toString());
        }
    }

    private final Views views;
    private final String root = "/" + UUID.randomUUID() + "/";
    private final HttpServer server;

    /** Takes any free port for 0. Fails if the cluster cannot be reached. */
    public UiServer(Views views, int port) {
        this.views = views;
        var _ = views.overview();
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port), 0);
        } catch (IOException e) {
            throw StowageException.io("listen on port " + port, e);
        }
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.createContext("/", this::serve);
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + root;
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Reply reply = answer(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI().getPath(),
                    requireNonNullElse(exchange.getRequestURI().getQuery(), ""));
            Map.of(
                            "Content-Type", reply.type() + "; charset=utf-8",
                            "Cache-Control", "no-store",
                            "Referrer-Policy", "no-referrer",
                            "X-Content-Type-Options", "nosniff",
                            "X-Frame-Options", "DENY")
                    .forEach(exchange.getResponseHeaders()::set);
            byte[] body = reply.body().getBytes(UTF_8);
            exchange.sendResponseHeaders(reply.code(), body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private Reply answer(String method, String path, String query) {
        if (!MessageDigest.isEqual(
                root.getBytes(UTF_8), StringUtils.left(path, root.length()).getBytes(UTF_8))) {
            return Reply.text(404, "Open the whole address that 'stowage ui' printed.");
        }
        if (!method.equals("GET")) {
            return Reply.text(405, "This page only reads.");
        }
        try {
            return switch (path.substring(root.length())) {
                case "" -> new Reply(200, "text/html", Page.live("ui.js"));
                case "projects" -> Reply.json(views.overview());
                case "project" -> Reply.json(views.project(query));
                default -> Reply.text(404, "There is no such page.");
            };
        } catch (RuntimeException e) {
            return Reply.text(502, views.explain(e));
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
