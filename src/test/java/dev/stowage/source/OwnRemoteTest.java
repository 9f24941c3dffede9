package dev.stowage.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stowage.programs.Workspace;
import dev.stowage.testing.TestGit;
import dev.stowage.testing.Tree;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OwnRemoteTest extends Fixture {
    private Path upstream;
    private Path clone;
    private String url;

    @BeforeEach
    void cloneARepository() {
        upstream = repository("upstream");
        TestGit.commit(upstream, "apps/state", "tagged");
        TestGit.run(upstream, "tag", "-a", "-m", "first", "v1.0.0");
        TestGit.commit(upstream, "apps/state", "main");
        url = "file://" + upstream;
        TestGit.run(root, "clone", "-q", url, "clone");
        clone = Tree.add(root.resolve("clone"), "apps/state", "uncommitted");
    }

    private Path state(Ref ref, boolean preview) {
        return run(new Sources.Options(Map.of(), false, List.of(clone.resolve("apps")), preview))
                .git(url, ref)
                .root()
                .resolve("apps/state");
    }

    @Test
    void theWorkingTreeStandsInForTheCheckedOutBranchOnly() {
        assertThat(state(new Ref.Named("HEAD"), false)).hasContent("uncommitted");
        assertThat(state(new Ref.Named("refs/heads/main"), false)).hasContent("uncommitted");
        assertThat(state(new Ref.Named("v1.0.0"), true)).hasContent("tagged");
    }

    @Test
    void aFeatureBranchStandsInForTheDefaultBranchOnlyInAPreview() {
        TestGit.run(clone, "switch", "-q", "-c", "feature");
        TestGit.commit(upstream, "apps/state", "pushed since");
        assertThat(state(new Ref.Branch("main"), true)).hasContent("uncommitted");
        assertThat(state(new Ref.Default(), true)).hasContent("uncommitted");
        assertThat(state(new Ref.Branch("main"), false)).hasContent("pushed since");
        assertThat(state(new Ref.Default(), false)).hasContent("pushed since");
    }

    @Test
    void aDetachedCheckoutStandsInForWhatPointsAtIt() {
        TestGit.run(clone, "checkout", "-q", "-f", "v1.0.0");
        Tree.add(clone, "apps/state", "uncommitted");
        assertThat(state(new Ref.Tag("v1.0.0"), false)).hasContent("uncommitted");
        assertThat(state(new Ref.Default(), false)).hasContent("main");
    }

    @Test
    void withoutTheRemoteATagIsReadLocallyButAStaleBranchIsNotApplied() {
        TestGit.run(clone, "switch", "-q", "-c", "feature");
        Workspace.delete(upstream);
        assertThat(state(new Ref.Named("v1.0.0"), false)).hasContent("tagged");
        assertThatThrownBy(() -> state(new Ref.Branch("main"), false)).hasMessageContaining("cannot read " + url);
    }

    @Test
    void offlineOtherRefsComeFromTheCheckout() {
        url = "https://git.example.com/team/platform";
        TestGit.run(clone, "remote", "set-url", "origin", "git@git.example.com:team/platform.git");
        TestGit.run(clone, "switch", "-q", "-c", "feature");
        Sources sources = run(new Sources.Options(Map.of(), true, List.of(clone), false));
        assertThat(sources.git(url, new Ref.Default()).root().resolve("apps/state"))
                .hasContent("main");
        assertThat(sources.git(url, new Ref.Range("1.x")).root().resolve("apps/state"))
                .hasContent("tagged");
    }

    @Test
    void aPathAtARevisionTakesTheWorkingTreesPlace() {
        Path old = offline().atRevision(clone.resolve("apps"), "HEAD~1");
        assertThat(old.resolve("state")).hasContent("tagged");
        assertThat(Sources.describe(old)).isEqualTo(Sources.describe(clone.resolve("apps")));
        Sources then = run(new Sources.Options(Map.of(), true, List.of(old), true));
        assertThat(then.git(url, new Ref.Default()).root().resolve("apps")).isEqualTo(old);
        assertThatThrownBy(() -> offline().atRevision(clone, "nothing"))
                .hasMessageContaining("has no revision nothing");
    }
}
