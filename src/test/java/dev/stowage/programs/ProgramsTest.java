package dev.stowage.programs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stowage.manifest.Digest;
import dev.stowage.testing.TestServer;
import dev.stowage.testing.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgramsTest {
    @TempDir
    Path root;

    private TestServer makers;
    private Program tool;

    @BeforeEach
    void publish() throws IOException {
        makers = new TestServer(TestServer.files(root.resolve("www")));
        tool = new Program(
                "tool",
                List.of("version"),
                Pattern.compile("^v2\\."),
                "tool=2.1",
                Program.published((_, _) -> makers.url() + "/tool.tar.gz", "/SHA256SUMS"));
        script("release/linux/tool", "echo v2.1");
        Workspace.createPrivate(root.resolve("www"));
        new Command(Path.of("/usr/bin/env"), System.getenv())
                .in(root)
                .args("tar", "-czf", "www/tool.tar.gz", "-C", "release", "linux")
                .run();
        Tree.add(
                root,
                "www/SHA256SUMS",
                Digest.sha256(Files.readAllBytes(root.resolve("www/tool.tar.gz"))) + "  tool.tar.gz\n");
    }

    @AfterEach
    void stop() {
        makers.close();
    }

    private Path script(String name, String body) {
        Path file = Workspace.write(root.resolve(name), ("#!/bin/sh\n" + body + "\n").getBytes(UTF_8));
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return file;
    }

    private Programs programs(boolean mayInstall) {
        return new Programs(
                new Workspace(Map.of(
                        "HOME",
                        root.toString(),
                        "PATH",
                        root + "/a:" + root + "/b:" + root + "/c",
                        "AWS_SECRET_ACCESS_KEY",
                        "hunter2")),
                mayInstall,
                _ -> {});
    }

    @Test
    void anOldOrBrokenProgramOnThePathIsPassedOver() {
        Path old = script("a/tool", "echo v1.9");
        assertThatThrownBy(() -> programs(false).path(tool)).hasMessageContaining(old + " is another version");
        Tree.add(root, "b/tool", "#!/no/such/interpreter\n")
                .resolve("b/tool")
                .toFile()
                .setExecutable(true);
        Path suitable = script("c/tool", "echo v2.0");
        assertThat(programs(false).path(tool)).isEqualTo(suitable);
    }

    @Test
    void aMissingProgramIsInstalledOnceHoweverManyRunsAsk() {
        assertThat(Parallel.map(
                        List.of(1, 2, 3, 4),
                        4,
                        _ -> programs(true).command(tool).run().output()))
                .containsOnly("v2.1\n");
        assertThat(programs(false).path(tool)).startsWith(root.resolve(".cache/stowage/programs"));
        assertThat(makers.drain()).hasSize(2);
    }

    @Test
    void aDownloadThatDiffersFromItsChecksumIsNotInstalled() {
        Tree.add(root, "www/tool.tar.gz", "something else");
        assertThatThrownBy(() -> programs(true).path(tool))
                .hasMessageContaining("does not match its published checksum");
        assertThatThrownBy(() -> programs(false).path(tool)).hasMessageContaining("no suitable tool");
    }

    @Test
    void aCondaClientIsPreferredAndItsFailureShown() {
        script("a/micromamba", "echo \"nothing provides $*\" >&2; exit 1");
        assertThatThrownBy(() -> programs(true).path(tool))
                .hasMessageContaining("--override-channels -c conda-forge tool=2.1");
        assertThat(makers.drain()).isEmpty();
    }

    @Test
    void aTenantsProgramSeesNoneOfTheProcessesSecrets() {
        script("a/tool", "echo v2.0 $HOME $AWS_SECRET_ACCESS_KEY");
        assertThat(programs(false).command(tool).run().output()).contains("hunter2");
        assertThat(programs(false).forTenant().command(tool).run().output()).isEqualTo("v2.0 /nonexistent\n");
    }

    @Test
    void aProgramThatHangsIsEnded() {
        Command hanging = new Command(script("a/tool", "sleep 600"), System.getenv()).timeLimit(Duration.ofMillis(100));
        assertThatThrownBy(hanging::run).hasMessageContaining("did not finish");
    }
}
