package dev.stowage.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Authenticator;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Downloads: through the user's proxy, following redirects, trying again after a passing fault, bounded in size. */
public final class Web {
    private static final int ATTEMPTS = 4;
    private static final int REDIRECTS = 10;
    private static final Set<Integer> PASSING = Set.of(408, 429, 500, 502, 503, 504);
    private static final Set<Integer> MOVED = Set.of(301, 302, 303, 307, 308);

    /**
     * What a server answered.
     *
     * @param uri who answered, after redirects
     * @param headers by their names in lower case
     */
    @SuppressWarnings("ArrayRecordComponent") // never compared, and too large to copy
    public record Reply(URI uri, int status, Map<String, String> headers, byte[] body) {
        public String header(String name) {
            return headers.getOrDefault(name, "");
        }
    }

    private final Map<String, String> environment;
    private final Consumer<HttpsURLConnection> tls;

    public Web(Map<String, String> environment, Consumer<HttpsURLConnection> tls) {
        Proxies.allowPasswords();
        this.environment = environment;
        this.tls = tls;
    }

    /**
     * Makes one request. Its Authorization header goes to no other server than the one first asked.
     *
     * @param form the body of a POST; else empty
     */
    public Reply send(String method, URI uri, Map<String, String> headers, String form) throws IOException {
        Map<String, String> sent = new HashMap<>(headers);
        sent.values().removeIf(String::isEmpty);
        URI at = uri;
        for (int hop = 0; hop < REDIRECTS; hop++) {
            Reply reply = persist(method, at, sent, form);
            if (!MOVED.contains(reply.status()) || !form.isEmpty()) {
                return reply;
            }
            URI next = resolve(at, reply.header("location"));
            if (at.getScheme().equals("https") && !next.getScheme().equals("https")) {
                throw new IOException("it redirects to a connection without TLS");
            }
            if (!isSameServer(at, next)) {
                sent.remove("Authorization");
            }
            at = next;
        }
        throw new IOException("it redirects in a circle");
    }

    public static boolean isSameServer(URI one, URI other) {
        return one.getScheme().equals(other.getScheme())
                && String.valueOf(one.getAuthority()).equalsIgnoreCase(other.getAuthority());
    }

    /** A link that a server gave. */
    public static URI resolve(URI base, String link) throws IOException {
        try {
            URI uri = base.resolve(link.replace(" ", "%20"));
            if (List.of("http", "https").contains(String.valueOf(uri.getScheme())) && uri.getAuthority() != null) {
                return uri;
            }
        } catch (IllegalArgumentException _) {
            // Its message would quote a signed URL.
        }
        throw new IOException("it leads to something that is not an HTTP URL");
    }

    private Reply persist(String method, URI uri, Map<String, String> headers, String form) throws IOException {
        for (int attempt = 1; ; attempt++) {
            long pause = 100L << attempt;
            try {
                Reply reply = exchange(method, uri, headers, form);
                String asked = reply.header("retry-after");
                pause = asked.matches("\\d{1,9}") ? 1000 * Long.parseLong(asked) : pause;
                if (!PASSING.contains(reply.status()) || attempt == ATTEMPTS || pause > 30_000) {
                    return reply;
                }
            } catch (UnknownHostException e) {
                throw new IOException("the host " + e.getMessage() + " is unknown", e);
            } catch (ConnectException | SSLException | SocketTimeoutException | TooLargeException e) {
                throw e;
            } catch (IOException e) {
                if (attempt == ATTEMPTS) {
                    throw e;
                }
            }
            Parallel.sleep(pause);
        }
    }

    private Reply exchange(String method, URI uri, Map<String, String> headers, String form) throws IOException {
        HttpURLConnection connection = open(uri);
        connection.setRequestMethod(method);
        connection.setRequestProperty("User-Agent", "stowage");
        connection.setRequestProperty("Accept", "*/*");
        headers.forEach(connection::setRequestProperty);
        if (!form.isEmpty()) {
            connection.setDoOutput(true);
            try (OutputStream out = connection.getOutputStream()) {
                out.write(form.getBytes(UTF_8));
            }
        }
        int status = connection.getResponseCode();
        Map<String, String> replied = new HashMap<>();
        connection
                .getHeaderFields()
                .forEach((name, values) ->
                        replied.put(String.valueOf(name).toLowerCase(Locale.ROOT), String.join(", ", values)));
        if (status != 200 || method.equals("HEAD")) {
            connection.disconnect();
            return new Reply(uri, status, replied, new byte[0]);
        }
        return new Reply(uri, status, replied, body(connection, headers.containsKey("Accept-Encoding")));
    }

    /** Some servers call a .tgz gzip-encoded, so a body is inflated only if that was asked for. */
    private static byte[] body(HttpURLConnection connection, boolean mayBeEncoded) throws IOException {
        boolean encoded = mayBeEncoded && "gzip".equals(connection.getContentEncoding());
        long promised = connection.getContentLengthLong();
        if (promised > Limits.ARCHIVE_BYTES) {
            throw new TooLargeException();
        }
        try (InputStream raw = connection.getInputStream();
                InputStream in = encoded ? new GZIPInputStream(raw) : raw) {
            byte[] body = in.readNBytes((int) Limits.ARCHIVE_BYTES);
            if (in.read() >= 0) {
                throw new TooLargeException();
            }
            if (!encoded && body.length < promised) {
                throw new IOException("the connection broke in mid-download");
            }
            return body;
        }
    }

    private HttpURLConnection open(URI uri) throws IOException {
        Optional<URI> proxy = Proxies.choose(uri, environment);
        String login = proxy.map(URI::getUserInfo).orElse("");
        var connection = (HttpURLConnection)
                uri.toURL().openConnection(proxy.map(Web::proxy).orElse(Proxy.NO_PROXY));
        if (!login.isEmpty()) {
            connection.setAuthenticator(new ProxyLogin(login));
        }
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(20_000);
        connection.setReadTimeout(60_000);
        if (connection instanceof HttpsURLConnection secure) {
            tls.accept(secure);
        }
        return connection;
    }

    private static Proxy proxy(URI uri) {
        return new Proxy(
                uri.getScheme().startsWith("socks") ? Proxy.Type.SOCKS : Proxy.Type.HTTP,
                new InetSocketAddress(uri.getHost(), uri.getPort()));
    }

    private static final class ProxyLogin extends Authenticator {
        private final String[] parts;

        ProxyLogin(String userInfo) {
            parts = userInfo.split(":", 2);
        }

        @Override
        protected @Nullable PasswordAuthentication getPasswordAuthentication() {
            return getRequestorType() == RequestorType.PROXY
                    ? new PasswordAuthentication(parts[0], (parts.length > 1 ? parts[1] : "").toCharArray())
                    : null;
        }
    }

    private static final class TooLargeException extends IOException {
        TooLargeException() {
            super("it is larger than " + (Limits.ARCHIVE_BYTES >> 20) + " MiB");
        }
    }
}
