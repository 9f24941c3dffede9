package dev.stowage.controller;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.cluster.Request;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Text;
import dev.stowage.programs.Command;
import dev.stowage.programs.Program;
import dev.stowage.programs.Workspace;
import dev.stowage.sandbox.Sandbox;
import dev.stowage.testing.Cli;
import dev.stowage.testing.TestCluster;
import java.io.File;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** The controller as a process of its own, with the arguments of the chart's Deployment and only the rights that the chart gives. */
final class Replica implements AutoCloseable {
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    final Process process;
    private final int port = Sandbox.freePort();
    private final Path log;

    /** Installs the chart with Stowage, as the release {@code stowage} in this namespace. */
    static void install(String namespace, String... flags) {
        Cli.run(Stream.concat(
                                Stream.of("apply", "deploy/chart", "--name", "stowage", "-n", namespace),
                                Stream.of(flags))
                        .toArray())
                .expect(0);
    }

    Replica(Path folder, String namespace, String... flags) {
        log = Workspace.createPrivate(folder).resolve("log");
        Path kubeconfig = Workspace.write(
                folder.resolve("kubeconfig"),
                Accounts.kubeconfig(namespace, "stowage").getBytes(UTF_8));
        ObjectNode deployment = TestCluster.cluster()
                .send(Request.get("/apis/apps/v1/namespaces/" + namespace + "/deployments/stowage"));
        List<String> arguments = Json.texts(deployment.at("/spec/template/spec/containers/0/args")).stream()
                .filter(argument -> !argument.startsWith("--address"))
                .toList();
        Map<String, String> environment = Map.of(
                "PATH", System.getenv("PATH"),
                "HOME", folder.toString(),
                "KUBECONFIG", kubeconfig.toString(),
                "STOWAGE_PROGRAMS",
                        TestCluster.PROGRAMS.path(Program.HELM).getParent()
                                + File.pathSeparator
                                + TestCluster.PROGRAMS.path(Program.KUSTOMIZE).getParent());
        process = Cli.isolated(
                        environment,
                        "-XX:-UseSerialGC",
                        "@" + Path.of("bin/controller-options").toAbsolutePath(),
                        "-XX:MaxRAM=2g",
                        "-Djava.io.tmpdir=" + folder)
                .args(arguments)
                .args("--port=" + port)
                .args(flags)
                .start(log);
    }

    Replica awaitReady() {
        TestCluster.await("the controller to be ready", () -> {
            assertThat(process.isAlive()).as(log()).isTrue();
            return log().contains("\"started\"") && send(request("/readyz")).statusCode() == 200;
        });
        return this;
    }

    String log() {
        return Text.read(log);
    }

    /** The sum of the series whose names start so. */
    double metric(String prefix) {
        return send(request("/metrics"))
                .body()
                .lines()
                .filter(line -> line.startsWith(prefix))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path));
    }

    HttpResponse<String> send(HttpRequest.Builder request) {
        return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    void signal(String name) {
        Command.Result sent = new Command(Path.of("/bin/sh"), Map.of())
                .args("-c", "kill -s \"$0\" \"$1\"", name, String.valueOf(process.pid()))
                .run();
        assertThat(sent.failed()).as(sent.errors()).isFalse();
    }

    /** As {@code kill -9} does. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** As the kubelet does. */
    @Override
    public void close() {
        process.destroy();
        process.onExit().completeOnTimeout(process, 20, TimeUnit.SECONDS).join();
        kill();
    }
}
