package dev.stowage.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.programs.Command;
import java.nio.file.Path;
import java.util.Map;

/** The real git, deaf to the developer's own settings. */
public final class TestGit {
    private TestGit() {}

    public static Command in(Path folder) {
        Map<String, String> environment =
                Map.of("PATH", System.getenv("PATH"), "GIT_CONFIG_GLOBAL", "/dev/null", "GIT_CONFIG_NOSYSTEM", "1");
        return new Command(TestCluster.PROGRAMS.onPath("git").orElseThrow(), environment)
                .in(folder)
                .args("-c", "user.name=Test", "-c", "user.email=test@example.com");
    }

    /** Returns the output, and fails the test if git fails. */
    public static String run(Path folder, String... arguments) {
        Command.Result result = in(folder).args(arguments).run();
        assertThat(result.failed()).as(result.errors()).isFalse();
        return result.output().strip();
    }

    /** Commits the working tree with these files, given as in {@link Tree#add}, and returns the commit. */
    public static String commit(Path repository, String... namesAndContents) {
        run(Tree.add(repository, namesAndContents), "add", "-A");
        run(repository, "commit", "-q", "-m", "Change");
        return run(repository, "rev-parse", "HEAD");
    }
}
