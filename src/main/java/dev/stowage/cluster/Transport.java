package dev.stowage.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Proxies;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientImpl;
import java.io.ByteArrayOutputStream;
import java.net.ConnectException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLParameters;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.commons.text.StringEscapeUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Single HTTP exchanges, through fabric8's client, which brings TLS, proxies and the renewal of credentials. */
final class Transport implements AutoCloseable {
    /** The server gives up on a request after 60 s. */
    private static final int REQUEST_SECONDS = 75;

    @SuppressWarnings("ArrayRecordComponent") // never compared, and too large to copy
    record Reply(int code, byte[] body, long retryAfterMillis, List<String> warnings) {
        ApiException failure() {
            JsonNode status;
            try {
                status = Json.parse(body);
            } catch (JacksonException _) {
                status = Json.object(); // a proxy's page, or plain text
            }
            String text = new String(body, 0, Math.min(body.length, 300), UTF_8).strip();
            return new ApiException(
                    code, Json.textOr("the server answered " + code + ": " + text, status, "message"), status);
        }
    }

    /** Adds the kubeconfig's {@code tls-server-name}, which Java sends and checks if the server is an IP address. */
    private static final class Factory extends JdkHttpClientFactory {
        private final Config config;

        Factory(Config config) {
            this.config = config;
        }

        @Override
        protected void additionalConfig(java.net.http.HttpClient.Builder builder) {
            String name = config.getTlsServerName();
            if (name != null && name.matches(".*[a-zA-Z][^:]*")) {
                SSLParameters parameters = new SSLParameters();
                parameters.setServerNames(List.of(new SNIHostName(name)));
                builder.sslParameters(parameters);
            }
        }

        /** fabric8 leaves the client's thread to the garbage collector, and Java waits 0.3 s for it at exit. */
        @Override
        protected void closeHttpClient(JdkHttpClientImpl client) {
            try {
                ((java.net.http.HttpClient) MethodUtils.invokeMethod(client, true, "getHttpClient")).shutdownNow();
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("fabric8's client has changed", e);
            }
            super.closeHttpClient(client);
        }
    }

    private final String server;
    private final HttpClient http;
    private final Lanes lanes;
    private final Optional<Tokens> tokens;

    Transport(Config config) {
        Proxies.allowPasswords();
        config.setRequestRetryBackoffLimit(0);
        config.setUserAgent("stowage");
        server = config.getMasterUrl().replaceFirst("/$", "");
        tokens = config.getOauthTokenProvider() instanceof Tokens own ? Optional.of(own) : Optional.empty();
        try {
            http = new Factory(config).newBuilder(config).build();
            lanes = new Lanes(http, () -> new Factory(config).newBuilder(config).build());
        } catch (RuntimeException e) {
            throw new StowageException(
                    "cannot use the credentials for " + server + ": " + ExceptionUtils.getRootCauseMessage(e),
                    "Check the kubeconfig's certificates and keys.");
        }
    }

    String server() {
        return server;
    }

    /** @param user whom to impersonate, or empty */
    Reply exchange(Request request, String user) {
        HttpResponse<byte[]> response =
                authorised(() -> http.sendAsync(build(request, user).build(), byte[].class));
        String retryAfter = String.valueOf(response.header("Retry-After"));
        return new Reply(
                response.code(),
                response.body() == null ? new byte[0] : response.body(),
                retryAfter.matches("\\d{1,3}") ? 1000 * Long.parseLong(retryAfter) : 0,
                response.headers("Warning").stream()
                        .map(header -> StringEscapeUtils.unescapeJava(header.replaceAll("^299 \\S+ \"|\"$", "")))
                        .toList());
    }

    Lanes lanes() {
        return lanes;
    }

    /** Hands over each line as it arrives, on the client's own thread. */
    HttpResponse<AsyncBody> stream(Lanes.Lane lane, Request request, String user, Consumer<byte[]> lines) {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        AsyncBody.Consumer<List<ByteBuffer>> splitter = (buffers, body) -> {
            for (ByteBuffer buffer : buffers) {
                byte[] bytes = new byte[buffer.remaining()];
                buffer.get(bytes);
                int from = 0;
                for (int at = 0; at < bytes.length; at++) {
                    if (bytes[at] == '\n') {
                        line.write(bytes, from, at - from);
                        lines.accept(line.toByteArray());
                        line.reset();
                        from = at + 1;
                    }
                }
                line.write(bytes, from, bytes.length - from);
            }
            body.consume();
        };
        HttpResponse<AsyncBody> response = authorised(() -> {
            line.reset();
            return lane.http().consumeBytes(build(request, user).forStreaming().build(), splitter);
        });
        response.body().consume();
        return response;
    }

    /** A refused token is replaced, once. The server has then done nothing, so any request may be repeated. */
    private <T> HttpResponse<T> authorised(Supplier<Future<HttpResponse<T>>> send) {
        String token = tokens.map(Tokens::getToken).orElse("");
        HttpResponse<T> response = await(send.get());
        if (response.code() != 401 || tokens.filter(own -> own.replace(token)).isEmpty()) {
            return response;
        }
        if (response.body() instanceof AsyncBody unread) {
            unread.cancel();
        }
        return await(send.get());
    }

    private HttpRequest.Builder build(Request request, String user) {
        HttpRequest.Builder builder = http.newHttpRequestBuilder()
                .uri(URI.create(server + request.path()))
                .header("Accept", request.accept());
        if (!user.isEmpty()) {
            builder.header("Impersonate-User", user);
        }
        if (request.body() != null) {
            builder.method(request.method(), request.contentType(), Json.MAPPER.writeValueAsString(request.body()));
        }
        return builder;
    }

    private <T> T await(Future<T> pending) {
        try {
            return pending.get(REQUEST_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException _) {
            pending.cancel(true);
            throw StowageException.interrupted();
        } catch (ExecutionException | TimeoutException e) {
            pending.cancel(true);
            if (ExceptionUtils.indexOfType(e, CertificateException.class) >= 0) {
                throw new StowageException(
                        "cannot connect to " + server + ": its certificate is not trusted ("
                                + ExceptionUtils.getRootCause(e).getMessage() + ")",
                        "Check the kubeconfig's server and certificate-authority.");
            }
            throw new ApiException(0, "no answer from " + server + ": " + whyUnanswered(e), Json.object());
        }
    }

    private static String whyUnanswered(Exception e) {
        if (e instanceof TimeoutException) {
            return "nothing came within " + REQUEST_SECONDS + " s";
        }
        return ExceptionUtils.hasCause(e, ConnectException.class)
                ? "the connection failed"
                : ExceptionUtils.getRootCauseMessage(e);
    }

    @Override
    public void close() {
        lanes.close();
    }
}
