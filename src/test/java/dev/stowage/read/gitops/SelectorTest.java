package dev.stowage.read.gitops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stowage.manifest.Origin;
import dev.stowage.read.Fields;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.StringNode;

class SelectorTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tier=web                    | true
            tier == web, env            | true
            tier!=web                   | false
            other!=web                  | true
            !other                      | true
            !env                        | false
            env in (dev, prod),tier=web | true
            env notin (dev,prod)        | false
            """)
    void matchesAsKubectlDoes(String text, boolean expected) {
        assertThat(parse(text).matches(Map.of("tier", "web", "env", "prod"))).isEqualTo(expected);
    }

    @Test
    void refusesOtherText() {
        assertThatThrownBy(() -> parse("env in prod")).hasMessageContaining("is not a selector");
    }

    private static Selector parse(String text) {
        return Selector.parse(new Fields(_ -> new Origin("in.yaml", 1), List.of(), StringNode.valueOf(text)));
    }
}
