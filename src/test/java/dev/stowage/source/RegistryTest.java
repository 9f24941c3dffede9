package dev.stowage.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stowage.manifest.Origin;
import dev.stowage.sandbox.Certificates;
import dev.stowage.testing.TestServer;
import dev.stowage.testing.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RegistryTest extends Fixture {
    private TestRegistry registry;
    private String charts;

    @BeforeEach
    void start() {
        registry = new TestRegistry(root.resolve("registry"), Map.of());
        charts = "oci://" + registry.host() + "/charts";
    }

    @AfterEach
    void stop() {
        if (registry != null) {
            registry.close();
        }
    }

    private void push(String version, String moreMetadata) {
        Path archive = pack(chart("web", "web", version, moreMetadata), root.resolve("packed"));
        helm("push", archive.toString(), charts, "--plain-http");
    }

    private String pushArtifact(String tag, String content) throws Exception {
        Path tree = Tree.lay(root.resolve("artifact"), "apps/state", content);
        return registry.push("team/apps", tag, Archive.pack(tree, Origin.of(tree)));
    }

    @Test
    void aChartIsFoundByVersionRangeTagOrDigest() {
        push("1.0.0", "");
        push("1.1.0+build.5", "");
        push("2.0.0-rc.1", "");
        Sources sources = online();
        String digest = sources.chart(charts, "web", "1.0.0").digest();

        assertThat(render(sources.chart(registry.host() + "/charts", "web", "1.1.0+build.5")))
                .contains("web-1.1.0+build.5");
        assertThat(render(sources.chart("", charts + "/web", ""))).contains("web-1.1.0");
        assertThat(render(sources.chart(charts, "web", ">=2.0.0-0"))).contains("web-2.0.0-rc.1");
        assertThat(sources.chart("", charts + "/web:1.0.0", "").digest()).isEqualTo(digest);
        assertThat(render(sources.chart("", charts + "/web@" + digest, ""))).contains("web-1.0.0");
        assertThat(sources.oci(charts + "/web", new Ref.Tag("1.0.0")).root().resolve("Chart.yaml"))
                .exists();
        assertThatThrownBy(() -> sources.chart(charts, "web", "3.x").digest())
                .hasMessageContaining("has no version 3.x")
                .hasMessageContaining("2.0.0-rc.1, 1.1.0+build.5, 1.0.0");
    }

    @Test
    void aDigestDownloadsNothingAndFollowsAMovedTag() throws IOException {
        push("1.0.0", "");
        String before = online().chart(charts, "web", "1.0.0").digest();
        push("1.0.0", "description: pushed again\n");
        assertThat(online().chart(charts, "web", "1.0.0").digest()).isNotEqualTo(before);
        assertThat(registry.log().lines().filter(line -> line.endsWith("\"stowage\"")))
                .isNotEmpty()
                .allMatch(line -> line.contains("HEAD /v2/charts/web/manifests/1.0.0"));
    }

    @Test
    void aDependencyComesFromARegistryAndThenFromTheCache() {
        push("1.0.0", "");
        Path parent = chart(
                "shop", "shop", "0.1.0", "dependencies: [{name: web, version: ^1, repository: '" + charts + "'}]\n");
        assertThatThrownBy(() -> offline().localChart(parent).digest()).isInstanceOf(MissingSourceException.class);
        assertThat(render(online().localChart(parent))).contains("web-1.0.0");
        registry.close();
        assertThat(render(offline().localChart(parent))).contains("web-1.0.0");
    }

    @Test
    void anArtifactIsFoundAsFluxFindsIt() throws Exception {
        String first = pushArtifact("v1.0.0", "one");
        pushArtifact("v1.2.0", "two");
        pushArtifact("latest", "newest");
        String url = "oci://" + registry.host() + "/team/apps";
        Sources sources = online();

        assertThat(sources.oci(url, new Ref.Default()).root().resolve("apps/state"))
                .hasContent("newest");
        assertThat(sources.oci(url, new Ref.Range("1.x")).root().resolve("apps/state"))
                .hasContent("two");
        Checkout pinned = sources.oci(url, new Ref.Exact(first));
        assertThat(pinned.root().resolve("apps/state")).hasContent("one");
        assertThat(pinned.revision()).isEqualTo(first);
        assertThatThrownBy(() -> sources.chart("", url, "v1.0.0").folder())
                .hasMessageContaining("has no layer of type");
    }

    @Test
    void theLoginsOfHelmAndDockerAreUsedButNotByATenant() {
        push("1.0.0", "");
        Certificates tls = Certificates.forLoopback();
        Tree.add(
                root,
                "users",
                "ada:" + OpenBSDBCrypt.generate("open sesame".toCharArray(), new byte[16], 4),
                "tls.crt",
                tls.certificate(),
                "tls.key",
                tls.key());
        try (var guarded = new TestRegistry(
                root.resolve("registry"),
                Map.of(
                        "REGISTRY_AUTH", "htpasswd",
                        "REGISTRY_AUTH_HTPASSWD_REALM", "test",
                        "REGISTRY_AUTH_HTPASSWD_PATH", root + "/users",
                        "REGISTRY_HTTP_TLS_CERTIFICATE", root + "/tls.crt",
                        "REGISTRY_HTTP_TLS_KEY", root + "/tls.key"))) {
            String url = "oci://" + guarded.host() + "/charts";
            assertThatThrownBy(() -> online().chart(url, "web", "1.0.0").digest())
                    .hasMessageContaining("its certificate is not trusted");
            variables.put("SSL_CERT_FILE", root + "/tls.crt");
            assertThatThrownBy(() -> online().chart(url, "web", "1.0.0").digest())
                    .hasMessageContaining("helm registry login " + guarded.host());

            helm("registry", "login", guarded.host(), "-u", "ada", "-p", "open sesame");
            assertThat(render(online().chart(url, "web", "1.0.0"))).contains("web-1.0.0");
            assertThat(redactor.redact("it is open sesame")).doesNotContain("sesame");
            assertThatThrownBy(() -> tenant().chart(url, "web", "1.0.0").digest())
                    .hasMessageContaining("access denied");

            helm("registry", "logout", guarded.host());
            Tree.add(
                    root,
                    "home/.docker/config.json",
                    "{\"credsStore\": \"vault\"}",
                    "bin/docker-credential-vault",
                    "#!/bin/sh\necho '{\"Username\": \"ada\", \"Secret\": \"open sesame\"}'\n");
            assertThat(root.resolve("bin/docker-credential-vault").toFile().setExecutable(true))
                    .isTrue();
            variables.put("PATH", root + "/bin:" + System.getenv("PATH"));
            assertThat(online().chart(url, "web", "1.x").digest()).startsWith("sha256:");

            variables.remove("SSL_CERT_FILE");
            String pullSecret = "{\"auths\": {\"https://%s\": {\"username\": \"ada\", \"password\": \"open sesame\"}}}"
                    .formatted(guarded.host());
            Credential secret =
                    Credential.fromSecret(url, Map.of(".dockerconfigjson", pullSecret, "ca.crt", tls.certificate()));
            assertThat(render(tenant().with(secret).chart(url, "web", "1.0.0"))).contains("web-1.0.0");
        }
    }

    @Test
    void aTokenIsFetchedWhenChallengedAndAgainWhenItIsRefused() throws Exception {
        push("1.0.0", "");
        Certificates issuer = Certificates.forLoopback();
        Tree.add(root, "issuer.crt", issuer.certificate());
        byte[] granted = ("{\"access_token\": \"" + token(issuer, "charts/web") + "\"}").getBytes(UTF_8);
        byte[] useless = ("{\"token\": \"" + token(issuer, "charts/other") + "\"}").getBytes(UTF_8);
        try (var tokens = new TestServer(exchange -> TestServer.reply(exchange, 200, useless));
                var guarded = new TestRegistry(
                        root.resolve("registry"),
                        Map.of(
                                "REGISTRY_AUTH", "token",
                                "REGISTRY_AUTH_TOKEN_REALM", tokens.url() + "/token",
                                "REGISTRY_AUTH_TOKEN_SERVICE", "test registry",
                                "REGISTRY_AUTH_TOKEN_ISSUER", "test",
                                "REGISTRY_AUTH_TOKEN_ROOTCERTBUNDLE", root + "/issuer.crt"))) {
            Location web = Location.of("oci://" + guarded.host() + "/charts/web");
            Registry client = new Registry(fetcher(), web);
            assertThat(client.send("HEAD", "manifests/1.0.0").status()).isEqualTo(401);
            tokens.answer(exchange -> TestServer.reply(exchange, 200, granted));
            assertThat(client.send("HEAD", "manifests/1.0.0").status()).isEqualTo(200);

            tokens.drain();
            assertThat(render(online().chart("", web.url(), "*"))).contains("web-1.0.0");
            assertThat(tokens.drain())
                    .containsExactly(new TestServer.Seen(
                            "GET", "/token?service=test+registry&scope=repository%3Acharts%2Fweb%3Apull", ""));
        }
    }

    /** Debian's registry does not page its tags. */
    @Test
    void everyPageOfTagsIsRead() {
        try (var paging = new TestServer(exchange -> {
            boolean first = exchange.getRequestURI().getQuery() == null;
            if (first) {
                exchange.getResponseHeaders().set("Link", "</v2/web/tags/list?n=1&last=1.0.0>; rel=\"next\"");
            }
            TestServer.reply(
                    exchange,
                    200,
                    "{\"tags\": [\"%s\"]}".formatted(first ? "1.0.0" : "1.1.0").getBytes(UTF_8));
        })) {
            assertThatThrownBy(() -> online().oci(paging.url() + "/web", new Ref.Range("2.x")))
                    .hasMessageContaining("1.1.0, 1.0.0");
        }
    }

    private static String token(Certificates issuer, String repository) throws GeneralSecurityException {
        long now = Instant.now().getEpochSecond();
        String header = "{\"typ\": \"JWT\", \"alg\": \"ES384\", \"x5c\": [\"" + body(issuer.certificate()) + "\"]}";
        String claims = """
                {"iss": "test", "aud": "test registry", "nbf": %d, "exp": %d,
                 "access": [{"type": "repository", "name": "%s", "actions": ["pull"]}]}""".formatted(now - 60, now + 600, repository);
        Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
        String signed =
                base64.encodeToString(header.getBytes(UTF_8)) + "." + base64.encodeToString(claims.getBytes(UTF_8));
        Signature signature = Signature.getInstance("SHA384withECDSAinP1363Format");
        signature.initSign(KeyFactory.getInstance("EC")
                .generatePrivate(new PKCS8EncodedKeySpec(Base64.getDecoder().decode(body(issuer.key())))));
        signature.update(signed.getBytes(UTF_8));
        return signed + "." + base64.encodeToString(signature.sign());
    }

    private static String body(String pem) {
        return pem.replaceAll("-----.*-----|\n", "");
    }
}
