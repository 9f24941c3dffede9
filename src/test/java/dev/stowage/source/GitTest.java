package dev.stowage.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stowage.manifest.Origin;
import dev.stowage.programs.Command;
import dev.stowage.programs.Parallel;
import dev.stowage.programs.Programs;
import dev.stowage.sandbox.Sandbox;
import dev.stowage.testing.TestGit;
import dev.stowage.testing.TestServer;
import dev.stowage.testing.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GitTest extends Fixture {
    private Process daemon;
    private Path upstream;
    private String first;
    private String url;

    @BeforeEach
    void serve() {
        upstream = repository("platform");
        first = TestGit.commit(upstream, "state", "first");
        int port = Sandbox.freePort();
        daemon = TestServer.awaitPort(
                new Command(Path.of(TestGit.run(root, "--exec-path"), "git-daemon"), environment())
                        .args(
                                "--verbose",
                                "--export-all",
                                "--listen=127.0.0.1",
                                "--port=" + port,
                                "--base-path=" + root)
                        .start(root.resolve("daemon.log")),
                port);
        url = "git://127.0.0.1:" + port + "/platform";
    }

    @AfterEach
    void stop() {
        daemon.destroyForcibly().onExit().join();
    }

    private long requests() throws IOException {
        return Files.readAllLines(root.resolve("daemon.log")).stream()
                .filter(line -> line.contains("Request upload-pack"))
                .count();
    }

    private Path state(Sources sources, Ref ref) {
        return sources.git(url, ref).root().resolve("state");
    }

    @Test
    void everyKindOfRefIsFound() {
        TestGit.run(upstream, "tag", "-a", "-m", "annotated", "v1.9.0");
        TestGit.commit(upstream, "state", "second");
        TestGit.run(upstream, "tag", "v1.10.0");
        TestGit.run(upstream, "branch", "release/1");
        TestGit.run(upstream, "update-ref", "refs/pull/7/head", first);
        String third = TestGit.commit(upstream, "state", "third");
        Sources sources = online();

        assertThat(sources.git(url, new Ref.Named("HEAD")).revision()).isEqualTo(third);
        assertThat(state(sources, new Ref.Branch("release/1"))).hasContent("second");
        assertThat(sources.git(url, new Ref.Tag("v1.9.0")).revision()).isEqualTo(first);
        assertThat(state(sources, new Ref.Range("1.x"))).hasContent("second");
        assertThat(state(sources, new Ref.Named("<1.10"))).hasContent("first");
        assertThat(state(sources, new Ref.Named("refs/pull/7/head"))).hasContent("first");
        assertThat(state(sources, new Ref.Exact(first))).hasContent("first");
        assertThat(sources.git(url, new Ref.Named(first.substring(0, 8))).revision())
                .isEqualTo(first);
        assertThatThrownBy(() -> state(sources, new Ref.Branch("mian"))).hasMessageContaining("Did you mean main?");
        assertThatThrownBy(() -> state(sources, new Ref.Exact("1".repeat(40)))).hasMessageContaining("has no commit");
    }

    @Test
    void aMovedTagIsNoticedByTheNextRunAndAnUnmovedOneIsNotFetchedAgain() throws IOException {
        TestGit.run(upstream, "tag", "stable");
        Sources running = online();
        assertThat(state(running, new Ref.Tag("stable"))).hasContent("first");
        TestGit.commit(upstream, "state", "second");
        TestGit.run(upstream, "tag", "-f", "stable");

        assertThat(state(running, new Ref.Tag("stable"))).hasContent("first");
        assertThat(state(online(), new Ref.Tag("stable"))).hasContent("second");
        long before = requests();
        assertThat(state(online(), new Ref.Tag("stable"))).hasContent("second");
        assertThat(state(offline(), new Ref.Tag("stable"))).hasContent("second");
        assertThat(requests()).isEqualTo(before + 1);
    }

    @Test
    void theFilesAreAsCommittedWhateverTheUsersSettings() {
        TestGit.commit(upstream, ".gitattributes", "state export-ignore\n", "state", "one\ntwo\n");
        Tree.add(root, "home/.gitconfig", "[core]\nautocrlf = true\n");
        variables.put("GIT_DIR", upstream + "/.git");
        Checkout checkout = online().git(url, new Ref.Default());
        assertThat(checkout.root().resolve("state")).hasSize(8);
        assertThat(Sources.checkoutOf(checkout.root().resolve("state"))).isEqualTo(checkout.root());
        assertThat(Sources.describe(checkout.root().resolve("state")))
                .isEqualTo(url.substring("git://".length()) + "//state");
    }

    @Test
    void submodulesAreIncludedUnlessLeftOut() {
        TestGit.commit(repository("library"), "shared", "from the library");
        TestGit.run(upstream, "submodule", "-q", "add", url.replace("platform", "library"), "vendor");
        TestGit.commit(upstream);
        assertThat(online().git(url, new Ref.Default()).root().resolve("vendor/shared"))
                .hasContent("from the library");
        assertThat(online().git(url, new Ref.Default(), false).root().resolve("vendor/shared"))
                .doesNotExist();
    }

    @Test
    void aLinkOutOfTheRepositoryIsRefused() throws IOException {
        Files.createSymbolicLink(
                upstream.resolve("values.yaml"), Tree.add(root, "private", "x").resolve("private"));
        TestGit.commit(upstream);
        assertThatThrownBy(() -> state(online(), new Ref.Default()))
                .hasMessageContaining("the link values.yaml leads outside");
    }

    @Test
    void credentialsOpenARepositoryOnlyForThoseWhoHaveThem() {
        TestGit.run(upstream, "update-server-info");
        Credential login = Credential.basic("", "ada", "open sesame");
        try (var server =
                new TestServer(TestServer.guarded(login.header(), TestServer.files(upstream.resolve(".git"))))) {
            url = server.url();
            assertThatThrownBy(() -> state(online(), new Ref.Default())).hasMessageContaining("cannot read " + url);
            Tree.add(
                    root,
                    "home/.gitconfig",
                    "[credential]\nhelper = store\n",
                    "home/.git-credentials",
                    url.replace("://", "://ada:open%20sesame@") + "\n");
            assertThat(state(online(), new Ref.Default())).hasContent("first");

            Credential secret = Credential.fromSecret(url, Map.of("username", "ada", "password", "open sesame\n"));
            assertThat(state(tenant().with(secret), new Ref.Exact(first))).hasContent("first");
            // By now the commit is cached and checked out, for the user and for the other tenant.
            assertThatThrownBy(() -> state(tenant(), new Ref.Exact(first))).hasMessageContaining("cannot read");
            assertThatThrownBy(
                            () -> state(tenant().with(Credential.basic(url, "ada", "a guess")), new Ref.Exact(first)))
                    .hasMessageContaining("cannot read")
                    .hasMessageNotContaining("a guess");

            server.answer(TestServer.guarded("Bearer some-token", TestServer.files(upstream.resolve(".git"))));
            assertThat(state(tenant().with(Credential.bearer(url, "some-token")), new Ref.Default()))
                    .hasContent("first");
        }
    }

    @Test
    void aTenantReadsNothingOfTheLocalDisk() {
        Path outside = chart("outside", "outside", "1.0.0", "");
        chart("platform/inside", "inside", "1.0.0", "");
        chart(
                "platform/good",
                "good",
                "1.0.0",
                "dependencies: [{name: inside, version: 1.0.0, repository: 'file://../inside'}]\n");
        chart(
                "platform/bad",
                "bad",
                "1.0.0",
                "dependencies: [{name: outside, version: 1.0.0, repository: 'file://" + outside + "'}]\n");
        TestGit.commit(upstream);
        Sources tenant = tenant();
        Checkout checkout = tenant.git(url, new Ref.Default());

        assertThat(render(tenant.localChart(checkout.root().resolve("good")))).contains("inside-1.0.0");
        List<Runnable> attempts = List.of(
                () -> tenant.localChart(checkout.root().resolve("bad")).digest(),
                () -> tenant.localChart(outside),
                () -> tenant().localChart(checkout.root().resolve("good")),
                () -> tenant.atRevision(upstream, "HEAD"),
                () -> checkout.resolve("../..", Origin.of(root)));
        attempts.forEach(attempt -> assertThatThrownBy(attempt::run).hasMessageContaining("leaves its repository"));
        for (String local : List.of("file://" + upstream, upstream.toString(), "FILE://localhost" + upstream)) {
            assertThatThrownBy(() -> tenant.git(local, new Ref.Default())).hasMessageContaining("own disk");
        }
    }

    @Test
    void aTenantsSubmoduleCannotBeALocalPath() {
        TestGit.commit(repository("library"), "shared", "private");
        TestGit.run(
                upstream,
                "-c",
                "protocol.file.allow=always",
                "submodule",
                "-q",
                "add",
                "file://" + root + "/library",
                "vendor");
        TestGit.commit(upstream);
        assertThatThrownBy(() -> state(tenant(), new Ref.Default()))
                .hasMessageContaining("transport 'file' not allowed");
    }

    @Test
    void aThousandProjectsShareOneFetchAndOneCheckout() throws IOException {
        Programs programs = programs();
        SourcePool pool = new SourcePool(programs.workspace());
        Instant polled = Instant.now();
        List<Path> roots = Parallel.map(IntStream.range(0, 1000).boxed().toList(), 64, _ -> {
            try (var visit = pool.visit(polled)) {
                return visit.confined(programs.forTenant(), redactor)
                        .git(url, new Ref.Branch("main"))
                        .root();
            }
        });
        assertThat(roots).containsOnly(roots.getFirst());
        assertThat(requests()).as("one listing and one fetch").isEqualTo(2);

        TestGit.commit(upstream, "state", "second");
        try (var visit = pool.visit(Instant.now())) {
            assertThat(state(visit.confined(programs, redactor), new Ref.Branch("main")))
                    .hasContent("second");
        }
    }
}
