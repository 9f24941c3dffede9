package dev.stowage.order;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.cluster.Target;
import dev.stowage.engine.Engine;
import dev.stowage.engine.Proposal;
import dev.stowage.engine.Setup;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Kind;
import dev.stowage.read.Arguments;
import dev.stowage.testing.Site;
import dev.stowage.testing.TestCluster;
import dev.stowage.unit.Options;
import java.nio.file.Path;

/** The graph that a source would be applied by. Steps are found by how they describe themselves, less the namespace. */
record Ordering(Site site, Graph graph) {
    static Ordering of(Site site, Path path, Options options) {
        Engine engine = new Engine(Setup.of(TestCluster.PROGRAMS, Target.of("", _ -> TestCluster.cluster()), options));
        Proposal proposal = engine.plan(engine.render(engine.read(Arguments.of(path, "", site.namespace))));
        assertThat(proposal.findings()).noneMatch(Finding::blocks);
        assertThat(proposal.graph().cycle()).isEmpty();
        return new Ordering(site, proposal.graph());
    }

    static Ordering of(Site site, Path path) {
        return of(site, path, Options.DEFAULTS);
    }

    /** Each step must wait for the one before it. */
    Ordering has(String... steps) {
        for (int i = 1; i < steps.length; i++) {
            assertThat(Graph.leadsTo(node(steps[i - 1]), node(steps[i])))
                    .as("%s before %s", steps[i - 1], steps[i])
                    .isTrue();
        }
        return this;
    }

    void leavesFree(String one, String other) {
        assertThat(Graph.leadsTo(node(one), node(other)) || Graph.leadsTo(node(other), node(one)))
                .as("an order between %s and %s", one, other)
                .isFalse();
    }

    void awaitsNothing() {
        assertThat(graph.nodes())
                .noneMatch(node -> node.step() instanceof Step.AwaitReady wait
                        && !wait.id().kind().equals(Kind.CRD));
    }

    private Node node(String description) {
        return graph.nodes().stream()
                .filter(node -> node.toString()
                        .replace(site.namespace + "/", "")
                        .replace(site.group, "group")
                        .equals(description))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no step " + description + " in " + graph.nodes()));
    }
}
