package dev.stowage.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.stowage.manifest.Json;
import dev.stowage.programs.Command;
import dev.stowage.programs.Workspace;
import dev.stowage.sandbox.Sandbox;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Headless Chromium, driven through ChromeDriver. It can reach nothing but loopback. A test is skipped where they are absent. */
public final class Browser implements AutoCloseable {
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    private final Process driver;
    private String address;

    public Browser(Path folder) {
        Optional<Path> program = TestCluster.PROGRAMS.onPath("chromedriver");
        assumeTrue(program.isPresent(), "chromedriver is not on PATH");
        int port = Sandbox.freePort();
        driver = TestServer.awaitPort(
                new Command(program.get(), System.getenv())
                        .args("--port=" + port)
                        .start(folder.resolve("chromedriver.log")),
                port);
        address = "http://127.0.0.1:" + port + "/session";
        ObjectNode request = Json.object();
        ObjectNode capabilities = Json.ensure(request, "capabilities", "alwaysMatch");
        capabilities.putObject("goog:loggingPrefs").put("browser", "SEVERE");
        ArrayNode flags = capabilities.putObject("goog:chromeOptions").putArray("args");
        Stream.of(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-dev-shm-usage",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--window-size=1500,1000",
                        "--user-data-dir=" + folder.resolve("profile"))
                .forEach(flags::add);
        if (System.getProperty("user.name").equals("root")) {
            flags.add("--no-sandbox"); // it does not start otherwise
        }
        try {
            address += "/" + Json.text(post("", request), "sessionId");
        } catch (RuntimeException | AssertionError e) {
            close();
            throw e;
        }
    }

    public void open(String url) {
        post("/url", Json.object().put("url", url));
    }

    /** The visible text of all that the selector matches. */
    public String text(String selector) {
        ObjectNode script = Json.object()
                .put(
                        "script",
                        "return [...document.querySelectorAll(arguments[0])].map(e => e.innerText ?? e.textContent).join('\\n')");
        script.putArray("args").add(selector);
        return Json.text(post("/execute/sync", script));
    }

    public void await(String selector, String wanted) {
        try {
            TestCluster.await(wanted, () -> text(selector).contains(wanted));
        } catch (AssertionError e) {
            throw new AssertionError(
                    "'" + wanted + "' never came to " + selector + " in: " + text("body") + errors(), e);
        }
    }

    public void click(String selector) {
        post(element(selector) + "/click", Json.object());
    }

    public void type(String selector, String text) {
        post(element(selector) + "/value", Json.object().put("text", text));
    }

    /** What the console has said since this was last asked. */
    public List<String> errors() {
        return post("/se/log", Json.object().put("type", "browser")).findValuesAsString("message");
    }

    public void photograph(Path file) {
        Workspace.write(
                file,
                Base64.getDecoder()
                        .decode(Json.text(send(HttpRequest.newBuilder(URI.create(address + "/screenshot"))))));
    }

    private String element(String selector) {
        return "/element/"
                + Json.text(post(
                                "/element",
                                Json.object().put("using", "css selector").put("value", selector))
                        .iterator()
                        .next());
    }

    private JsonNode post(String path, JsonNode body) {
        return send(HttpRequest.newBuilder(URI.create(address + path))
                .POST(HttpRequest.BodyPublishers.ofString(body.toString())));
    }

    private static JsonNode send(HttpRequest.Builder request) {
        HttpResponse<String> response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return Json.parse(response.body().getBytes(UTF_8)).path("value");
    }

    @Override
    public void close() {
        List<ProcessHandle> started = Stream.concat(driver.descendants(), Stream.of(driver.toHandle()))
                .toList();
        // Asked first, Chromium stops writing to its profile, which is about to be deleted.
        HTTP.sendAsync(
                        HttpRequest.newBuilder(URI.create(address))
                                .DELETE()
                                .timeout(Duration.ofSeconds(20))
                                .build(),
                        HttpResponse.BodyHandlers.discarding())
                .handle((_, _) -> "")
                .join();
        started.forEach(ProcessHandle::destroyForcibly);
    }
}
