package dev.stowage.controller;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpHandler;
import dev.stowage.manifest.Text;
import dev.stowage.programs.Command;
import dev.stowage.programs.Workspace;
import dev.stowage.sandbox.Sandbox;
import dev.stowage.testing.TestCluster;
import dev.stowage.testing.TestServer;
import dev.stowage.testing.Tree;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A real {@code git daemon} on loopback, and commits pushed to it. */
final class GitServer implements AutoCloseable {
    private final Path root;
    private final int port = Sandbox.freePort();
    private final Process daemon;

    GitServer(Path folder) {
        root = Workspace.createPrivate(folder);
        daemon = TestServer.awaitPort(
                git(root)
                        .args("daemon", "--listen=127.0.0.1", "--port=" + port, "--export-all", "--verbose")
                        .args("--enable=receive-pack", "--base-path=" + Workspace.createPrivate(root.resolve("served")))
                        .start(root.resolve("daemon.log")),
                port);
    }

    String url(String repository) {
        return "git://127.0.0.1:" + port + "/" + repository;
    }

    /** Creates the repository if it is new. */
    Path workingTree(String repository) {
        Path tree = root.resolve("work").resolve(repository);
        if (!Files.exists(tree)) {
            run(root, "init", "-q", "-b", "main", "--bare", "served/" + repository);
            run(root, "init", "-q", "-b", "main", tree.toString());
        }
        return tree;
    }

    /** Commits the working tree with these files, given as in {@link Tree#add}, pushes it, and returns the commit. */
    String push(String repository, String... namesAndContents) {
        Path tree = Tree.add(workingTree(repository), namesAndContents);
        run(tree, "add", "-A");
        run(tree, "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-q", "-m", "Change");
        run(tree, "push", "-q", url(repository), "main");
        return run(tree, "rev-parse", "HEAD");
    }

    /** The same repositories, by git's smart HTTP protocol. */
    HttpHandler overHttp() {
        return exchange -> {
            String repository = exchange.getRequestURI().getPath().replaceAll("^/([^/]*).*", "served/$1");
            boolean opening = exchange.getRequestMethod().equals("GET");
            Process pack = new ProcessBuilder(
                            "git",
                            "upload-pack",
                            "--stateless-rpc",
                            opening ? "--advertise-refs" : "--no-strict",
                            repository)
                    .directory(root.toFile())
                    .start();
            try (OutputStream input = pack.getOutputStream()) {
                exchange.getRequestBody().transferTo(input);
            }
            exchange.getResponseHeaders()
                    .set("Content-Type", "application/x-git-upload-pack-" + (opening ? "advertisement" : "result"));
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write((opening ? "001e# service=git-upload-pack\n0000" : "").getBytes(UTF_8));
            pack.getInputStream().transferTo(exchange.getResponseBody());
        };
    }

    /** How often any repository has been asked for its refs or its files. */
    long requests() {
        return Text.read(root.resolve("daemon.log"))
                .lines()
                .filter(line -> line.contains("Request upload-pack"))
                .count();
    }

    private String run(Path folder, String... arguments) {
        Command.Result result = git(folder).args(arguments).run();
        assertThat(result.failed()).as(result.errors()).isFalse();
        return result.output().strip();
    }

    private Command git(Path folder) {
        Map<String, String> environment =
                Map.of("PATH", System.getenv("PATH"), "HOME", root.toString(), "GIT_CONFIG_NOSYSTEM", "1");
        return new Command(TestCluster.PROGRAMS.onPath("git").orElseThrow(), environment).in(folder);
    }

    @Override
    public void close() {
        daemon.descendants().forEach(ProcessHandle::destroyForcibly);
        daemon.destroyForcibly().onExit().join();
    }
}
