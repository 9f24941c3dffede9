package dev.stowage.manifest;

import java.util.Optional;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.resolver.Resolver;

/** Finds a value's line by parsing again. Only errors need it, so trees carry no positions. */
final class YamlLines {
    private YamlLines() {}

    /** Counted from 0. */
    static Optional<Integer> find(String text, String... path) {
        Node node;
        try {
            node = new Composer(YamlScanner.parser(text), new Resolver(), YamlScanner.OPTIONS).getSingleNode();
        } catch (YAMLException _) {
            return Optional.empty(); // JSON that is not YAML, such as a stream of values
        }
        Optional<Integer> line = Optional.empty();
        for (String step : path) {
            Node parent = node;
            if (parent instanceof MappingNode map) {
                for (NodeTuple entry : map.getValue()) {
                    if (entry.getKeyNode() instanceof ScalarNode key
                            && key.getValue().equals(step)) {
                        line = Optional.of(key.getStartMark().getLine());
                        node = entry.getValueNode();
                    }
                }
            } else if (parent instanceof SequenceNode list
                    && step.matches("\\d{1,9}")
                    && Integer.parseInt(step) < list.getValue().size()) {
                node = list.getValue().get(Integer.parseInt(step));
                line = Optional.of(node.getStartMark().getLine());
            }
            if (node == null || node.equals(parent)) {
                break;
            }
        }
        return line;
    }
}
