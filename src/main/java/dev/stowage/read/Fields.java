package dev.stowage.read;

import dev.stowage.manifest.Document;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Suggestions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A place in a file of settings or a definition, read strictly: a wrong key or type is an error at its line. */
public record Fields(Function<String[], Origin> locate, List<String> path, JsonNode value) {

    public static Fields of(Document document) {
        return new Fields(document::originOf, List.of(), document.value());
    }

    public Fields get(String key) {
        return child(key, value.path(key));
    }

    public boolean isPresent() {
        return !value.isMissingNode() && !value.isNull();
    }

    /** Finding a line parses the file again, so this is for errors only. */
    public Origin origin() {
        return locate.apply(path.toArray(String[]::new));
    }

    public StowageException fault(String problem, String remedy) {
        return new StowageException(origin(), problem, remedy);
    }

    public Fields requireKeys(List<String> known) {
        if (!value.isObject()) {
            throw fault(label() + " must be a map", "Its keys are " + String.join(", ", known) + ".");
        }
        for (String key : value.propertyNames()) {
            if (!known.contains(key)) {
                throw get(key).fault(
                                "unknown key '" + key + "'",
                                Suggestions.didYouMean(key, known) + "The keys here are " + String.join(", ", known)
                                        + ".");
            }
        }
        return this;
    }

    /** Empty if absent. A number is refused, because YAML has already turned 1.10 into 1.1. */
    public String text() {
        if (isPresent() && !value.isString()) {
            throw fault(label() + " must be text", value.isContainer() ? "Give one value." : "Put it in quotes.");
        }
        return Json.text(value);
    }

    public String textOr(String fallback) {
        return text().isEmpty() ? fallback : text();
    }

    /** In the order written. */
    public Map<String, Fields> entries() {
        if (isPresent() && !value.isObject()) {
            throw fault(label() + " must be a map", "Write each entry as 'key: value'.");
        }
        Map<String, Fields> entries = new LinkedHashMap<>();
        value.propertyNames().forEach(key -> entries.put(key, get(key)));
        return entries;
    }

    public boolean flag(boolean fallback) {
        if (isPresent() && !value.isBoolean()) {
            throw fault(label() + " must be true or false", "Write it without quotes.");
        }
        return isPresent() ? value.booleanValue() : fallback;
    }

    /** A single value counts as a list of one. */
    public List<Fields> items() {
        if (!value.isArray()) {
            return isPresent() ? List.of(this) : List.of();
        }
        return IntStream.range(0, value.size())
                .mapToObj(i -> child(String.valueOf(i), value.get(i)))
                .toList();
    }

    public List<String> texts() {
        return items().stream().map(Fields::text).toList();
    }

    private Fields child(String step, JsonNode child) {
        return new Fields(locate, Stream.concat(path.stream(), Stream.of(step)).toList(), child);
    }

    public String label() {
        return path.isEmpty() ? "the file" : String.join(".", path);
    }
}
