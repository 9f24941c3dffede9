package dev.stowage.manifest;

import tools.jackson.databind.JsonNode;

/**
 * One YAML or JSON document of a file.
 *
 * @param origin the line of its first content
 * @param text its source, which starts at {@code firstLine}
 */
public record Document(JsonNode value, Origin origin, String text, int firstLine) {

    /** Where the value at this path (keys and list indexes) was written, or else its nearest parent. */
    public Origin originOf(String... path) {
        return YamlLines.find(text, path)
                .map(line -> origin.atLine(firstLine + line))
                .orElse(origin);
    }
}
