package dev.stowage.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Digest;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Text;
import dev.stowage.programs.Lazy;
import dev.stowage.programs.Web;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.Map;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;

/** HTTP for one source, with its certificates, and its failures put into words. */
final class Server {
    private final Location source;
    private final Credential.Tls tls;
    private final String authorities;
    private final Lazy<SSLSocketFactory> sockets = new Lazy<>(this::createSockets);
    private final Web web;

    Server(Fetcher fetcher, Location source, Credential.Tls tls) {
        this.source = source;
        this.tls = tls;
        String bundle = fetcher.workspace().variable("SSL_CERT_FILE");
        authorities = tls.authorities().isEmpty() && !bundle.isEmpty() ? Text.read(Path.of(bundle)) : tls.authorities();
        web = new Web(fetcher.workspace().environment(), this::secure);
    }

    Web.Reply send(String method, URI uri, Map<String, String> headers, String form) {
        try {
            return web.send(method, uri, headers, form);
        } catch (IOException | IllegalArgumentException e) {
            throw failure(e);
        }
    }

    URI resolve(URI base, String link) {
        try {
            return Web.resolve(base, link);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    URI uri(String url) {
        return resolve(URI.create(""), url);
    }

    /** The body of a successful reply. */
    byte[] require(Web.Reply reply, String what, String howToLogIn) {
        if (reply.status() == 200) {
            return reply.body();
        }
        boolean denied = reply.status() == 401 || reply.status() == 403;
        throw new StowageException(
                "cannot read " + what + ": the server answered " + reply.status()
                        + (denied ? ", access denied" : reply.status() == 404 ? ", not found" : ""),
                denied ? howToLogIn : "Check the URL, or try again later.");
    }

    static byte[] verified(byte[] content, String sha256, String what) {
        String found = Digest.sha256(content);
        if (!found.equals(sha256)) {
            throw new StowageException(
                    what + " should have the digest " + sha256 + ", but has " + found,
                    "It was damaged or replaced after it was published. Tell its publisher.");
        }
        return content;
    }

    private StowageException failure(Exception cause) {
        String reason = String.valueOf(cause.getMessage());
        StowageException failure = reason.contains("PKIX")
                ? new StowageException(
                        "cannot read " + source + ": its certificate is not trusted",
                        "Name the file of its certificate authority in SSL_CERT_FILE.")
                : new StowageException(
                        "cannot read " + source + ": "
                                + (cause instanceof IOException ? reason : "its URL or credentials are malformed"),
                        "Check the URL and the network, or map it with --source " + source + "=DIR.");
        failure.initCause(cause);
        return failure;
    }

    private void secure(HttpsURLConnection connection) {
        if (!authorities.isEmpty() || !tls.equals(Credential.Tls.DEFAULT)) {
            connection.setSSLSocketFactory(sockets.get());
        }
        if (tls.unverified()) {
            connection.setHostnameVerifier((_, _) -> true);
        }
    }

    private SSLSocketFactory createSockets() {
        try {
            return SSLUtils.sslContext(
                            tls.key().isEmpty()
                                    ? null
                                    : SSLUtils.keyManagers(
                                            encoded(tls.certificate()),
                                            null,
                                            encoded(tls.key()),
                                            null,
                                            null,
                                            "changeit",
                                            null,
                                            null),
                            SSLUtils.trustManagers(
                                    authorities.isEmpty() ? null : encoded(authorities),
                                    null,
                                    tls.unverified(),
                                    null,
                                    null))
                    .getSocketFactory();
        } catch (IOException | GeneralSecurityException e) {
            throw new StowageException(
                    "cannot use the certificates for " + source + ": " + e.getMessage(), "Give them in PEM format.");
        }
    }

    private static String encoded(String pem) {
        return Base64.getEncoder().encodeToString(pem.getBytes(UTF_8));
    }
}
