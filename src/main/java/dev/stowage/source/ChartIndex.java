package dev.stowage.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Limits;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.YamlScanner;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.events.SequenceStartEvent;
import org.yaml.snakeyaml.parser.Parser;

/** Condenses a repository's index.yaml to one line a release. Indexes run to tens of megabytes, so no tree is built. */
final class ChartIndex {
    record Release(String name, String version, String digest, String url) {}

    private final Parser events;
    private final StringBuilder lines = new StringBuilder();
    private boolean isIndex;

    private ChartIndex(byte[] index) {
        events = YamlScanner.parser(new String(index, UTF_8));
    }

    static String condense(byte[] index, Location repository) {
        String fault = "it lists no entries";
        try {
            ChartIndex reader = new ChartIndex(index);
            reader.read();
            if (reader.isIndex) {
                return reader.lines.toString();
            }
        } catch (YAMLException _) {
            fault = "it is not YAML";
        }
        throw new StowageException(
                repository + "/index.yaml is not the index of a chart repository: " + fault,
                "Check the URL. That of a registry starts with oci://.");
    }

    static List<Release> releasesOf(String name, String condensed) {
        return condensed
                .lines()
                .filter(line -> line.startsWith(name + "\t"))
                .map(line -> line.split("\t", 4))
                .map(fields -> new Release(fields[0], fields[1], fields[2], fields[3]))
                .toList();
    }

    static List<String> names(String condensed) {
        return condensed
                .lines()
                .skip(1)
                .map(line -> line.split("\t", 2)[0])
                .distinct()
                .toList();
    }

    private void read() {
        events.getEvent();
        if (events.getEvent().is(Event.ID.DocumentStart)) {
            eachKey(events.getEvent(), key -> {
                if (key.equals("entries")) {
                    isIndex = true;
                    eachKey(
                            events.getEvent(),
                            name -> eachItem(events.getEvent(), release -> addRelease(name, release)));
                } else {
                    skip(events.getEvent());
                }
            });
        }
    }

    private void addRelease(String name, Event start) {
        Map<String, String> fields = new HashMap<>();
        eachKey(start, key -> {
            if (key.equals("urls")) {
                eachItem(events.getEvent(), url -> fields.putIfAbsent(key, text(url)));
            } else if (key.equals("version") || key.equals("digest")) {
                fields.put(key, text(events.getEvent()));
            } else {
                skip(events.getEvent());
            }
        });
        if (fields.containsKey("version") && fields.containsKey("urls")) {
            lines.append(String.join(
                            "\t", name, fields.get("version"), fields.getOrDefault("digest", ""), fields.get("urls")))
                    .append('\n');
        }
    }

    /** The action must consume the key's value. */
    private void eachKey(Event start, Consumer<String> action) {
        each(start instanceof MappingStartEvent, start, key -> action.accept(text(key)));
    }

    private void eachItem(Event start, Consumer<Event> action) {
        each(start instanceof SequenceStartEvent, start, action);
    }

    private void each(boolean expected, Event start, Consumer<Event> action) {
        if (!expected) {
            skip(start);
            return;
        }
        for (Event next = events.getEvent(); !(next instanceof CollectionEndEvent); next = events.getEvent()) {
            action.accept(next);
        }
    }

    private String text(Event event) {
        skip(event);
        return event instanceof ScalarEvent scalar ? scalar.getValue().replaceAll("[\t\r\n]", " ") : "";
    }

    private void skip(Event start) {
        for (int depth = start instanceof CollectionStartEvent ? 1 : 0; depth > 0; ) {
            Event next = events.getEvent();
            depth += next instanceof CollectionStartEvent ? 1 : next instanceof CollectionEndEvent ? -1 : 0;
            if (depth > Limits.NESTING) {
                throw new YAMLException("nested too deeply");
            }
        }
    }
}
