package dev.stowage.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Builds JSON trees from SnakeYAML's events, with kubectl's meaning for scalars, keys and merges. */
final class YamlTree {
    static final LoaderOptions OPTIONS = options();

    private record Anchored(JsonNode value, long nodes, int height) {}

    private final String text;
    private final Origin start;
    private final Parser parser;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private long nodes;
    private long aliasedNodes;
    private int deepest;

    /** @param start the file, and the line at which {@code text} begins */
    YamlTree(String text, Origin start) {
        this.text = text;
        this.start = start;
        this.parser = new ParserImpl(new StreamReader(text), OPTIONS);
    }

    private static LoaderOptions options() {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        options.setNestingDepthLimit(Limits.NESTING + 1);
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        return options;
    }

    List<Document> documents() {
        List<Document> documents = new ArrayList<>();
        try {
            while (!parser.checkEvent(Event.ID.StreamEnd)) {
                if (parser.getEvent().is(Event.ID.DocumentStart)) {
                    Event first = parser.getEvent();
                    JsonNode value = node(first, 1);
                    if (!value.isNull()) {
                        documents.add(new Document(value, originOf(first), text, start.line()));
                    }
                }
            }
        } catch (YAMLException e) {
            throw explain(e);
        }
        return documents;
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
        aliasedNodes += target.nodes();
        if (aliasedNodes > Limits.ALIASED_NODES) {
            throw fault(alias, "aliases expand to more than " + Limits.ALIASED_NODES + " values", "Use fewer aliases.");
        }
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

    /** SnakeYAML's own messages quote the offending line, which may hold a secret. */
    private StowageException explain(YAMLException e) {
        if (e instanceof MarkedYAMLException marked && marked.getProblemMark() != null) {
            boolean tab = marked.getProblem().contains("TAB");
            // A missing colon or an unclosed quote is noticed late; the fault is where the construct began.
            boolean late = marked.getProblem().matches("could not find expected ':'|found unexpected (end|document).*");
            var mark = late && marked.getContextMark() != null ? marked.getContextMark() : marked.getProblemMark();
            return new StowageException(
                    start.atLine(start.line() + mark.getLine()),
                    "invalid YAML: " + (tab ? "a tab where only spaces may stand" : marked.getProblem()),
                    tab
                            ? "Indent with spaces."
                            : "Check the indentation, colons and quotes here and on the line above.");
        }
        if (e instanceof ReaderException unreadable) {
            int position = Math.max(0, text.indexOf(unreadable.getCodePoint()));
            int line = (int) text.chars().limit(position).filter(c -> c == '\n').count();
            return new StowageException(
                    start.atLine(start.line() + line),
                    "the control character U+%04X is not allowed in YAML".formatted(unreadable.getCodePoint()),
                    "Remove it. If the file is UTF-16 without a byte order mark, save it as UTF-8.");
        }
        return new StowageException(start, "invalid YAML: " + e.getMessage(), "");
    }

    private Origin originOf(Event event) {
        return start.atLine(start.line() + event.getStartMark().getLine());
    }

    private StowageException fault(Event event, String problem, String remedy) {
        return new StowageException(originOf(event), problem, remedy);
    }
}
