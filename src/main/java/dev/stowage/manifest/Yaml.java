package dev.stowage.manifest;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads users' YAML and JSON as kubectl does. Every fault is a {@link StowageException} with its file and line. */
public final class Yaml {
    /** The text between two separators, and the line at which it starts. */
    public record Chunk(String text, int line) {}

    private Yaml() {}

    /** The file's documents, leaving out empty ones. */
    public static List<Document> documents(Path file) {
        return documents(Text.read(file), Origin.of(file));
    }

    /** Like the above, for text that begins at {@code start}. */
    public static List<Document> documents(String text, Origin start) {
        Origin first = start.atLine(Math.max(1, start.line()));
        Allowance.spend(text, first);
        return json(text, first).orElseGet(() -> YamlTree.documents(split(text, first), first));
    }

    /** A file that holds one map, such as a values file. An empty file is an empty map; several documents merge. */
    public static ObjectNode map(Path file) {
        return map(Text.read(file), Origin.of(file));
    }

    public static ObjectNode map(String text, Origin start) {
        ObjectNode merged = Json.object();
        for (Document document : documents(text, start)) {
            if (!document.value().isObject()) {
                throw new StowageException(
                        document.origin(),
                        "expected a map of keys and values, found "
                                + (document.value().isArray() ? "a list" : "plain text"),
                        "Write each entry as 'key: value', with a space after the colon.");
            }
            merged = Json.merge(merged, document.value());
        }
        return merged;
    }

    /** Cuts at lines that start with {@code ---}. */
    public static List<Chunk> split(String saved, Origin start) {
        String text = saved.indexOf('\n') < 0 ? saved.replace('\r', '\n') : saved;
        List<Chunk> chunks = new ArrayList<>();
        int chunkStart = 0;
        int chunkLine = Math.max(1, start.line());
        for (int at = 0, line = chunkLine; at < text.length(); line++) {
            int newline = text.indexOf('\n', at);
            int next = newline < 0 ? text.length() : newline + 1;
            int dashes = text.startsWith("\uFEFF", at) ? at + 1 : at;
            if (text.startsWith("---", dashes)) {
                String rest = text.substring(dashes + 3, next).strip();
                if (!rest.isEmpty() && !rest.startsWith("#")) {
                    throw new StowageException(
                            start.atLine(line),
                            "only a comment may follow --- on its line",
                            "Move the rest to the next line.");
                }
                chunks.add(chunk(text, chunkStart, at, start.atLine(chunkLine)));
                chunkStart = next;
                chunkLine = line + 1;
            }
            at = next;
        }
        chunks.add(chunk(text, chunkStart, text.length(), start.atLine(chunkLine)));
        // A %YAML directive stands before the first separator and says nothing that applies here.
        chunks.removeIf(chunk -> chunk.text().isBlank() || isDirective(chunk.text()));
        return chunks;
    }

    private static boolean isDirective(String text) {
        return text.contains("%YAML")
                && text.lines().allMatch(line -> line.isBlank() || line.startsWith("#") || line.startsWith("%YAML"));
    }

    private static Chunk chunk(String text, int from, int to, Origin origin) {
        if (to - from > Limits.DOCUMENT_CHARS) {
            throw new StowageException(
                    origin,
                    "the document is larger than " + (Limits.DOCUMENT_CHARS >> 20) + " MiB",
                    "Split it with --- lines.");
        }
        // Joining files that Windows saved leaves a byte order mark at the start of each.
        String body = text.substring(from < to && text.startsWith("\uFEFF", from) ? from + 1 : from, to);
        // A block of text that ends the file has its last line break, whether or not the editor saved one.
        return new Chunk(body.endsWith("\n") ? body : body + "\n", origin.line());
    }

    /** Text that starts with a brace is a stream of JSON values if it parses as one, and YAML otherwise. */
    private static Optional<List<Document>> json(String text, Origin start) {
        if (text.chars().filter(c -> !Character.isWhitespace(c)).findFirst().orElse(0) != '{') {
            return Optional.empty();
        }
        ObjectReader reader = Json.MAPPER.reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
        List<Document> documents = new ArrayList<>();
        try (JsonParser parser = reader.createParser(text)) {
            while (parser.nextToken() != null) {
                Origin origin = start.atLine(
                        start.line() + parser.currentTokenLocation().getLineNr() - 1);
                JsonNode value = normalised(reader.readTree(parser), 1, origin);
                documents.add(new Document(value, origin, text, start.line()));
            }
            return Optional.of(documents);
        } catch (JacksonException _) {
            return Optional.empty();
        }
    }

    /** Gives JSON the limits and the numbers that the same text has as YAML. */
    private static JsonNode normalised(JsonNode value, int depth, Origin origin) {
        if (depth > Limits.NESTING) {
            throw new StowageException(
                    origin, "values are nested more than " + Limits.NESTING + " deep", "Flatten them.");
        }
        if (value instanceof ObjectNode map) {
            map.properties().forEach(entry -> entry.setValue(normalised(entry.getValue(), depth + 1, origin)));
        } else if (value instanceof ArrayNode list) {
            for (int i = 0; i < list.size(); i++) {
                list.set(i, normalised(list.get(i), depth + 1, origin));
            }
        }
        return value.isFloatingPointNumber() || value.isBigInteger() ? Scalars.resolve(value.asString()) : value;
    }
}
