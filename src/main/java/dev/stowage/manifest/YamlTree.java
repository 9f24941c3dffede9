package dev.stowage.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Builds JSON trees from SnakeYAML's events, with kubectl's meaning for scalars, keys and merges. */
final class YamlTree {
    /** Letters of an aliased text that count as one value. */
    private static final int LETTERS_A_VALUE = 32;
    /** Copied from a web page, these look like a space or like nothing, and YAML would make them part of a word. */
    private static final String FALSE_BLANKS = "\u00A0\u2002\u2003\u2007\u2009\u200B\u202F\u3000\uFEFF";

    private record Anchored(JsonNode value, long nodes, int height) {}

    private final String text;
    private final Origin start;
    private final Parser parser;
    private final Map<String, Anchored> anchors = new HashMap<>();
    /** Shared by the documents of a file. */
    private final AtomicLong aliasedNodes;

    private long nodes;
    private int deepest;

    private YamlTree(String text, Origin start, AtomicLong aliasedNodes) {
        this.text = text;
        this.start = start;
        this.aliasedNodes = aliasedNodes;
        this.parser = YamlScanner.parser(text);
    }

    static List<Document> documents(List<Yaml.Chunk> chunks, Origin file) {
        AtomicLong aliasedNodes = new AtomicLong();
        List<Document> documents = new ArrayList<>();
        for (Yaml.Chunk chunk : chunks) {
            Origin start = file.atLine(chunk.line());
            try {
                new YamlTree(chunk.text(), start, aliasedNodes).readInto(documents);
            } catch (YAMLException e) {
                throw YamlErrors.explain(e, chunk.text(), start);
            }
        }
        return documents;
    }

    private void readInto(List<Document> documents) {
        while (!parser.checkEvent(Event.ID.StreamEnd)) {
            if (parser.getEvent().is(Event.ID.DocumentStart)) {
                Event first = parser.getEvent();
                JsonNode value = node(first, 1);
                if (!value.isNull()) {
                    documents.add(new Document(value, originOf(first), text, start.line()));
                }
            }
        }
    }

    private JsonNode node(Event event, int depth) {
        if (event instanceof AliasEvent alias) {
            return aliased(alias, depth);
        }
        long nodesBefore = nodes++;
        int deepestBefore = deepest;
        deepest = 0;
        reach(event, depth);
        JsonNode value = event instanceof ScalarEvent scalar
                ? scalar(scalar)
                : event instanceof MappingStartEvent ? map(depth) : list(depth);
        String anchor = ((NodeEvent) event).getAnchor();
        if (anchor != null) {
            anchors.put(anchor, new Anchored(value, nodes - nodesBefore, deepest - depth));
        }
        deepest = Math.max(deepest, deepestBefore);
        return value;
    }

    private void reach(Event event, int depth) {
        if (depth > Limits.NESTING) {
            throw fault(event, "values are nested more than " + Limits.NESTING + " deep", "Flatten them.");
        }
        deepest = Math.max(deepest, depth);
    }

    private JsonNode aliased(AliasEvent alias, int depth) {
        Anchored target = anchors.get(alias.getAnchor());
        if (target == null) {
            throw fault(
                    alias, "an alias has no anchor before it in this document", "Quote a value that starts with *.");
        }
        nodes += target.nodes();
        if (aliasedNodes.addAndGet(target.nodes()) > Limits.ALIASED_NODES) {
            throw fault(alias, "aliases expand to more than " + Limits.ALIASED_NODES + " values", "Use fewer aliases.");
        }
        Allowance.spend(target.nodes() * Allowance.VALUE_BYTES, start);
        reach(alias, depth + target.height());
        return target.value().deepCopy();
    }

    private ObjectNode map(int depth) {
        ObjectNode map = Json.object();
        for (Event event = parser.getEvent(); !event.is(Event.ID.MappingEnd); event = parser.getEvent()) {
            JsonNode key = node(event, depth + 1);
            if (key.isContainer() || key.isNull()) {
                throw fault(
                        event,
                        "a key must be text, a number or a boolean",
                        "If this is a {{ template }}, quote it or render it first.");
            }
            if (event instanceof ScalarEvent word && word.isPlain() && startsInvisibly(word.getValue())) {
                throw fault(
                        event,
                        "a key starts with the invisible character U+%04X"
                                .formatted((int) word.getValue().charAt(0)),
                        "Indent with ordinary spaces.");
            }
            JsonNode value = node(parser.getEvent(), depth + 1);
            if (event instanceof ScalarEvent scalar
                    && scalar.isPlain()
                    && scalar.getValue().equals("<<")) {
                merge(event, map, value);
            } else {
                map.set(key.asString(), value);
            }
        }
        return map;
    }

    static boolean startsInvisibly(String text) {
        return !text.isEmpty() && FALSE_BLANKS.indexOf(text.charAt(0)) >= 0;
    }

    private void merge(Event key, ObjectNode into, JsonNode value) {
        for (JsonNode source : value.isArray() ? Json.items(value).reversed() : List.of(value)) {
            if (!(source instanceof ObjectNode fields)) {
                throw fault(key, "<< takes a map or a list of maps", "Point it at the anchor of a map.");
            }
            into.setAll(fields);
        }
    }

    private ArrayNode list(int depth) {
        ArrayNode list = Json.array();
        for (Event event = parser.getEvent(); !event.is(Event.ID.SequenceEnd); event = parser.getEvent()) {
            list.add(node(event, depth + 1));
        }
        return list;
    }

    private JsonNode scalar(ScalarEvent scalar) {
        nodes += scalar.getValue().length() / LETTERS_A_VALUE;
        String tag = scalar.getTag() == null ? "" : scalar.getTag().replace("tag:yaml.org,2002:", "!!");
        JsonNode value = switch (tag) {
            case "" -> scalar.isPlain() ? Scalars.resolve(scalar.getValue()) : StringNode.valueOf(scalar.getValue());
            case "!!int", "!!float", "!!bool", "!!null" -> Scalars.resolve(scalar.getValue());
            case "!!binary" -> binary(scalar);
            default -> StringNode.valueOf(scalar.getValue());
        };
        if (value.isDouble() && Double.isNaN(value.doubleValue())) {
            throw fault(scalar, "Kubernetes has no infinity or NaN", "Quote the value.");
        }
        return value;
    }

    private JsonNode binary(ScalarEvent scalar) {
        try {
            return StringNode.valueOf(new String(Base64.getMimeDecoder().decode(scalar.getValue()), UTF_8));
        } catch (IllegalArgumentException _) {
            throw fault(scalar, "a !!binary value is not base64", "Encode it, or remove the tag.");
        }
    }

    private Origin originOf(Event event) {
        return start.atLine(start.line() + event.getStartMark().getLine());
    }

    private StowageException fault(Event event, String problem, String remedy) {
        return new StowageException(originOf(event), problem, remedy);
    }
}
