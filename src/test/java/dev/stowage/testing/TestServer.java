package dev.stowage.testing;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.stowage.manifest.Digest;
import dev.stowage.programs.Parallel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;

/** A web server on loopback that notes what it is asked. */
public final class TestServer implements AutoCloseable {
    public record Seen(String method, String uri, String authorization) {}

    private final HttpServer server;
    private final List<Seen> seen = new CopyOnWriteArrayList<>();
    private volatile HttpHandler handler;

    public TestServer(HttpHandler first) {
        handler = first;
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.createContext("/", exchange -> {
            try (exchange) {
                seen.add(new Seen(
                        exchange.getRequestMethod(),
                        exchange.getRequestURI().toString(),
                        header(exchange, "Authorization")));
                handler.handle(exchange);
            }
        });
        server.start();
    }

    /** Serves a folder, with ETags. */
    public static HttpHandler files(Path folder) {
        return exchange -> {
            Path file = folder.resolve(exchange.getRequestURI().getPath().substring(1));
            if (!Files.isRegularFile(file)) {
                reply(exchange, 404, new byte[0]);
                return;
            }
            byte[] content = Files.readAllBytes(file);
            String tag = '"' + Digest.sha256(content) + '"';
            exchange.getResponseHeaders().set("ETag", tag);
            boolean known = header(exchange, "If-None-Match").equals(tag);
            reply(exchange, known ? 304 : 200, known ? new byte[0] : content);
        };
    }

    /** Lets through only requests with this Authorization header. */
    public static HttpHandler guarded(String authorization, HttpHandler inner) {
        return exchange -> {
            if (header(exchange, "Authorization").equals(authorization)) {
                inner.handle(exchange);
            } else {
                exchange.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"test\"");
                reply(exchange, 401, new byte[0]);
            }
        };
    }

    public static void reply(HttpExchange exchange, int status, byte[] body) throws IOException {
        exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
        exchange.getResponseBody().write(body);
    }

    public static String header(HttpExchange exchange, String name) {
        return exchange.getRequestHeaders().getOrDefault(name, List.of("")).getFirst();
    }

    /** Waits until a server that a test started listens. */
    public static Process awaitPort(Process process, int port) {
        while (process.isAlive()) {
            try (var _ = new Socket(InetAddress.getLoopbackAddress(), port)) {
                return process;
            } catch (IOException _) {
                Parallel.sleep(20);
            }
        }
        throw new IllegalStateException("the server for port " + port + " ended with " + process.exitValue());
    }

    public void answer(HttpHandler next) {
        handler = next;
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** The requests since this was last called. */
    public List<Seen> drain() {
        List<Seen> copy = List.copyOf(seen);
        seen.clear();
        return copy;
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
