package dev.stowage.controller;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpHandler;
import dev.stowage.manifest.Text;
import dev.stowage.programs.Workspace;
import dev.stowage.sandbox.Sandbox;
import dev.stowage.testing.TestGit;
import dev.stowage.testing.TestServer;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A real {@code git daemon} on loopback, and commits pushed to it. */
final class GitServer implements AutoCloseable {
    private final Path root;
    private final int port = Sandbox.freePort();
    private final Process daemon;

    GitServer(Path folder) {
        root = Workspace.createPrivate(folder);
        daemon = TestServer.awaitPort(
                TestGit.in(root)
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
            TestGit.run(root, "init", "-q", "-b", "main", "--bare", "served/" + repository);
            TestGit.run(root, "init", "-q", "-b", "main", tree.toString());
        }
        return tree;
    }

    /** As {@link TestGit#commit}, and pushes. */
    String push(String repository, String... namesAndContents) {
        Path tree = workingTree(repository);
        String commit = TestGit.commit(tree, namesAndContents);
        TestGit.run(tree, "push", "-q", url(repository), "main");
        return commit;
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

    @Override
    public void close() {
        daemon.descendants().forEach(ProcessHandle::destroyForcibly);
        daemon.destroyForcibly().onExit().join();
    }
}
