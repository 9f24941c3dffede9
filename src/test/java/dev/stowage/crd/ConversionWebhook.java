package dev.stowage.crd;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.sandbox.Certificates;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An operator's conversion webhook: what v1alpha1 calls {@code size}, every later version calls {@code width}. */
final class ConversionWebhook implements AutoCloseable {
    private final Certificates certificates = Certificates.forLoopback();
    private final HttpsServer server;

    ConversionWebhook() throws IOException, GeneralSecurityException {
        server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls()));
        server.createContext("/", ConversionWebhook::convert);
        server.setExecutor(Thread::startVirtualThread);
        server.start();
    }

    private SSLContext tls() throws IOException, GeneralSecurityException {
        byte[] key = Base64.getMimeDecoder().decode(certificates.key().replaceAll("-----.*-----", ""));
        Certificate certificate = CertificateFactory.getInstance("X.509")
                .generateCertificate(
                        new ByteArrayInputStream(certificates.certificate().getBytes(US_ASCII)));
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setKeyEntry(
                "key",
                KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(key)),
                new char[0],
                new Certificate[] {certificate});
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, new char[0]);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return context;
    }

    private static void convert(HttpExchange exchange) throws IOException {
        ObjectNode review = Json.parse(exchange.getRequestBody().readAllBytes());
        JsonNode request = review.remove("request");
        String wanted = Json.text(request, "desiredAPIVersion");
        for (JsonNode object : request.path("objects")) {
            ObjectNode spec = Json.ensure(((ObjectNode) object).put("apiVersion", wanted), "spec");
            JsonNode value = spec.has("size") ? spec.remove("size") : spec.remove("width");
            if (value != null) {
                spec.set(wanted.endsWith("v1alpha1") ? "size" : "width", value);
            }
        }
        ObjectNode response = review.putObject("response").put("uid", Json.text(request, "uid"));
        response.set("convertedObjects", request.path("objects"))
                .putObject("result")
                .put("status", "Success");
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(200, 0);
        try (exchange) {
            exchange.getResponseBody().write(Json.bytes(review));
        }
    }

    ObjectNode conversion() {
        return Widgets.yaml(
                "{strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {url: 'https://127.0.0.1:%d/', caBundle: %s}}}"
                        .formatted(
                                server.getAddress().getPort(),
                                Base64.getEncoder()
                                        .encodeToString(
                                                certificates.certificate().getBytes(US_ASCII))));
    }

    Manifest serving(Manifest crd) {
        return crd.edit(body -> Json.ensure(body, "spec").set("conversion", conversion()));
    }

    void stop() {
        server.stop(0);
    }

    @Override
    public void close() {
        stop();
    }
}
