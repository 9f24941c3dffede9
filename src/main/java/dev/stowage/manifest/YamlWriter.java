package dev.stowage.manifest;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.emitter.Emitter;
import org.yaml.snakeyaml.events.DocumentEndEvent;
import org.yaml.snakeyaml.events.DocumentStartEvent;
import org.yaml.snakeyaml.events.ImplicitTuple;
import org.yaml.snakeyaml.events.MappingEndEvent;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.events.SequenceEndEvent;
import org.yaml.snakeyaml.events.SequenceStartEvent;
import org.yaml.snakeyaml.events.StreamEndEvent;
import org.yaml.snakeyaml.events.StreamStartEvent;
import tools.jackson.databind.JsonNode;

/** Writes YAML that reads back the same, to Stowage, to kubectl and to YAML 1.1 parsers. */
public final class YamlWriter {
    /** Dates, clock times and the like, which some parsers resolve though kubectl does not. */
    private static final Pattern RESOLVED_ELSEWHERE = Pattern.compile("[-+]?\\.?[0-9][-+0-9_:. TtZ]*|=|<<|0x.*");
    /** Line breaks other than the usual one, which a block would lose. */
    private static final Pattern ODD_BREAK = Pattern.compile("[\\r\\u0085\\u2028\\u2029\\uFEFF]");

    private YamlWriter() {}

    /** One document, without a separator. */
    public static String write(JsonNode value) {
        DumperOptions options = new DumperOptions();
        options.setSplitLines(false);
        StringWriter text = new StringWriter();
        Emitter emitter = new Emitter(text, options);
        try {
            emitter.emit(new StreamStartEvent(null, null));
            emitter.emit(new DocumentStartEvent(null, null, false, null, null));
            emit(emitter, value);
            emitter.emit(new DocumentEndEvent(null, null, false));
            emitter.emit(new StreamEndEvent(null, null));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void emit(Emitter emitter, JsonNode value) throws IOException {
        if (value.isObject()) {
            emitter.emit(new MappingStartEvent(null, null, true, null, null, FlowStyle.BLOCK));
            for (Map.Entry<String, JsonNode> entry : value.properties()) {
                emitter.emit(scalar(entry.getKey(), styleOf(entry.getKey())));
                emit(emitter, entry.getValue());
            }
            emitter.emit(new MappingEndEvent(null, null));
        } else if (value.isArray()) {
            emitter.emit(new SequenceStartEvent(null, null, true, null, null, FlowStyle.BLOCK));
            for (JsonNode item : value) {
                emit(emitter, item);
            }
            emitter.emit(new SequenceEndEvent(null, null));
        } else if (value.isString()) {
            emitter.emit(scalar(value.asString(), styleOf(value.asString())));
        } else {
            emitter.emit(scalar(value.isNull() ? "null" : value.asString(), ScalarStyle.PLAIN));
        }
    }

    private static ScalarStyle styleOf(String text) {
        if (ODD_BREAK.matcher(text).find() || YamlTree.startsInvisibly(text)) {
            return ScalarStyle.DOUBLE_QUOTED;
        }
        if (text.indexOf('\n') >= 0) {
            return text.isBlank() || text.endsWith("\n\n") ? ScalarStyle.DOUBLE_QUOTED : ScalarStyle.LITERAL;
        }
        boolean ambiguous = !Scalars.resolve(text).isString()
                || RESOLVED_ELSEWHERE.matcher(text).matches();
        return ambiguous ? ScalarStyle.DOUBLE_QUOTED : ScalarStyle.PLAIN;
    }

    private static ScalarEvent scalar(String text, ScalarStyle style) {
        return new ScalarEvent(null, null, new ImplicitTuple(true, true), text, null, null, style);
    }
}
