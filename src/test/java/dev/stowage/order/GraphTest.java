package dev.stowage.order;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GraphTest {
    @Test
    void aPreferenceIsAddedExactlyWhenItClosesNoCycle() {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            Graph graph = new Graph();
            List<Node> nodes = IntStream.range(0, 2 + random.nextInt(14))
                    .mapToObj(n -> graph.add(new Step.Gate("n" + n)))
                    .toList();
            for (int edge = 0; edge < 40; edge++) {
                Node first = nodes.get(random.nextInt(nodes.size()));
                Node then = nodes.get(random.nextInt(nodes.size()));
                boolean possible = !reachable(then, new HashSet<>()).contains(first);

                assertThat(graph.prefer(first, then, "")).as("seed %d", seed).isEqualTo(possible);
            }
            assertThat(graph.cycle()).isEmpty();
        }
    }

    @Test
    void aCycleIsFoundWheneverThereIsOneAndIsARealPath() {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            Graph graph = new Graph();
            List<Node> nodes = IntStream.range(0, 10)
                    .mapToObj(n -> graph.add(new Step.Gate("n" + n)))
                    .toList();
            IntStream.range(0, 8)
                    .forEach(_ -> graph.require(nodes.get(random.nextInt(10)), nodes.get(random.nextInt(10)), ""));
            boolean cyclic = nodes.stream()
                    .anyMatch(node -> node.after().stream()
                            .anyMatch(next -> reachable(next, new HashSet<>()).contains(node)));

            List<Node.Edge> cycle = graph.cycle();

            assertThat(cycle.isEmpty()).as("seed %d", seed).isEqualTo(!cyclic);
            for (int i = 0; i < cycle.size(); i++) {
                assertThat(cycle.get(i).from().before()).contains(cycle.get((i + 1) % cycle.size()));
            }
        }
    }

    private static Set<Node> reachable(Node from, Set<Node> seen) {
        if (seen.add(from)) {
            from.after().forEach(next -> reachable(next, seen));
        }
        return seen;
    }
}
