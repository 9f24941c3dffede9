package dev.stowage.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import dev.stowage.manifest.StowageException;
import dev.stowage.testing.TestServer;
import dev.stowage.testing.TestServer.Seen;
import dev.stowage.testing.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ChartRepositoryTest extends Fixture {
    private static final String LOGIN =
            Credential.basic("", "ada", "open sesame").header();

    private TestServer server;
    private HttpHandler files;
    private Path served;
    private String url;

    @BeforeEach
    void serve() {
        served = root.resolve("www/stable");
        files = TestServer.files(root.resolve("www"));
        server = new TestServer(files);
        url = server.url() + "/stable";
        publish("1.0.0");
    }

    @AfterEach
    void stop() {
        server.close();
    }

    private void publish(String version) {
        pack(chart("web", "web", version, ""), served);
        helm("repo", "index", served.toString());
    }

    @Test
    void aRangeFollowsTheIndexOnEachRun() {
        assertThat(render(online().chart(url, "web", "^1"))).contains("web-1.0.0");
        publish("1.10.0");
        publish("2.0.0-rc.1");
        assertThat(render(online().chart(url + "/", "web", "^1"))).contains("web-1.10.0");
        assertThat(render(online().chart(url, "web", ""))).contains("web-1.10.0");
        assertThat(render(online().chart("", url + "/web-1.0.0.tgz", ""))).contains("web-1.0.0");
        assertThatThrownBy(() -> online().chart(url, "wbe", "").digest()).hasMessageContaining("Did you mean web?");
        assertThatThrownBy(() -> online().chart(url, "web", "1.2.3").digest())
                .hasMessageContaining("2.0.0-rc.1, 1.10.0, 1.0.0");
    }

    @Test
    void aDigestNeedsOnlyTheIndexAndThatOnceARun() {
        Path parent = chart(
                "shop", "shop", "0.1.0", "dependencies: [{name: web, version: 1.x, repository: '" + url + "'}]\n");
        Sources sources = online();
        String digest = sources.localChart(parent).digest();
        sources.chart(url, "web", "1.0.0").digest();
        assertThat(server.drain()).extracting(Seen::uri).containsExactly("/stable/index.yaml");

        publish("1.1.0");
        assertThat(online().localChart(parent).digest()).isNotEqualTo(digest);
        Tree.add(parent, "Chart.lock", "dependencies: [{name: web, version: 1.0.0}]\n");
        assertThat(render(online().localChart(parent))).contains("web-1.0.0");
    }

    @Test
    void theCacheServesOfflineAndHealsWhenDamaged() throws IOException {
        online().chart(url, "web", "1.x").folder();
        server.drain();
        assertThat(render(offline().chart(url, "web", "1.x"))).contains("web-1.0.0");
        assertThat(server.drain()).isEmpty();
        assertThatThrownBy(() -> offline().chart(url, "web", "2.0.0").digest())
                .isInstanceOf(MissingSourceException.class);

        try (Stream<Path> entries = Files.list(root.resolve("home/.cache/stowage/sources"))) {
            for (Path entry : entries.toList()) {
                byte[] bytes = Files.readAllBytes(entry);
                bytes[bytes.length - 5] ^= 1;
                Files.write(entry, bytes);
            }
        }
        assertThatThrownBy(() -> offline().chart(url, "web", "1.x").folder())
                .isInstanceOf(MissingSourceException.class);
        assertThat(render(online().chart(url, "web", "1.x"))).contains("web-1.0.0");
        assertThat(render(offline().chart(url, "web", "1.x"))).contains("web-1.0.0");
    }

    @Test
    void aCacheThatCannotBeWrittenStopsNothing() {
        variables.put(
                "STOWAGE_CACHE",
                Tree.add(root, "file", "").resolve("file/cache").toString());
        assertThat(render(online().chart(url, "web", "1.0.0"))).contains("web-1.0.0");
    }

    @Test
    void anArchiveThatDiffersFromTheIndexIsRefused() {
        pack(chart("web", "web", "1.0.0", "description: replaced\n"), served);
        assertThatThrownBy(() -> online().chart(url, "web", "1.0.0").folder())
                .hasMessageContaining("should have the digest");
    }

    @Test
    void helmsAliasesAndPasswordsAreUsedButNotByATenant() {
        server.answer(TestServer.guarded(LOGIN, files));
        assertThatThrownBy(() -> online().chart(url, "web", "").digest()).hasMessageContaining("helm repo add");
        helm("repo", "add", "team", url, "--username", "ada", "--password", "open sesame");

        assertThat(render(online().chart("", "team/web", ""))).contains("web-1.0.0");
        assertThat(online().chart("@team", "web", "").digest())
                .isEqualTo(online().chart(url, "web", "").digest());
        assertThatThrownBy(() -> tenant().chart(url, "web", "").digest()).hasMessageContaining("access denied");
        assertThatThrownBy(() -> tenant().chart("@team", "web", "").digest())
                .hasMessageContaining("no repository named team");
    }

    @Test
    void aPasswordInAUrlIsUsedAndNeverShown() {
        server.answer(TestServer.guarded(LOGIN, files));
        String withLogin = url.replace("://", "://ada:open%20sesame@");
        assertThat(render(online().chart(withLogin, "web", ""))).contains("web-1.0.0");
        assertThatThrownBy(() -> online().chart(withLogin, "absent", "").digest())
                .hasMessageNotContaining("sesame");
    }

    @Test
    void aPasswordFollowsNeitherALinkNorARedirectToAnotherServer() {
        try (var other = new TestServer(files)) {
            Credential login = Credential.basic(url, "ada", "open sesame");
            helm("repo", "index", served.toString(), "--url", other.url() + "/stable");
            server.answer(TestServer.guarded(LOGIN, exchange -> {
                exchange.getResponseHeaders().set("Location", other.url() + exchange.getRequestURI());
                TestServer.reply(exchange, 302, new byte[0]);
            }));
            assertThat(render(online().with(login).chart(url, "web", ""))).contains("web-1.0.0");
            assertThat(other.drain()).extracting(Seen::authorization).containsExactly("", "");
        }
    }

    @Test
    void passingFaultsAreTriedAgain() {
        AtomicInteger requests = new AtomicInteger();
        server.answer(exchange -> {
            switch (requests.incrementAndGet()) {
                case 1 -> TestServer.reply(exchange, 503, new byte[0]);
                case 2 -> TestServer.reply(exchange, 429, new byte[0]);
                case 4 -> exchange.sendResponseHeaders(200, 1000); // and breaks off
                default -> files.handle(exchange);
            }
        });
        assertThat(render(online().chart(url, "web", ""))).contains("web-1.0.0");
        assertThat(requests).hasValue(5);
    }

    @Test
    void theUsersProxyIsUsedWithItsPassword() {
        server.answer(exchange -> {
            if (TestServer.header(exchange, "Proxy-Authorization").equals(LOGIN)) {
                files.handle(exchange);
            } else {
                exchange.getResponseHeaders().set("Proxy-Authenticate", "Basic realm=\"proxy\"");
                TestServer.reply(exchange, 407, new byte[0]);
            }
        });
        variables.put("http_proxy", server.url().replace("://", "://ada:open%20sesame@"));
        assertThat(render(online().chart("http://charts.invalid/stable", "web", "")))
                .contains("web-1.0.0");
        assertThat(server.drain()).extracting(Seen::uri).contains("http://charts.invalid/stable/web-1.0.0.tgz");
    }

    @Test
    void aWebPageIsNoIndex() {
        Tree.add(served, "index.yaml", "<html><body>Sign in</body></html>");
        assertThatThrownBy(() -> online().chart(url, "web", "").digest())
                .hasMessageContaining("is not the index of a chart repository");
    }

    @Test
    void aMangledIndexIsReadOrRefusedInWords() throws IOException {
        byte[] index = Files.readAllBytes(served.resolve("index.yaml"));
        byte[] marks = "{}[]:-,&*!|>\"'#%\n\t ?\\".getBytes(UTF_8);
        Random random = new Random(1);
        for (int round = 0; round < 2000; round++) {
            byte[] mangled = index.clone();
            random.ints(3, 0, index.length).forEach(at -> mangled[at] = marks[random.nextInt(marks.length)]);
            try {
                assertThat(ChartIndex.releasesOf("web", ChartIndex.condense(mangled, Location.of(url))))
                        .hasSizeLessThan(2);
            } catch (StowageException e) {
                assertThat(e).hasMessageContaining("is not the index");
            }
        }
    }
}
