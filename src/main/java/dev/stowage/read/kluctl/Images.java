package dev.stowage.read.kluctl;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.StowageException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Resolves {@code images.get_image}, once the object and container around each use are known.
 *
 * @param fixed the entries of {@code images}; the last that matches wins
 */
record Images(List<JsonNode> fixed) {
    private static final String START = "STOWAGEimage";
    private static final String END = "imageSTOWAGE";

    static String placeholder(String image) {
        return START + HexFormat.of().formatHex(image.getBytes(UTF_8)) + END;
    }

    Manifest resolve(Manifest object) {
        return mentions(object.body()) ? object.edit(body -> resolve(body, "", object)) : object;
    }

    private static boolean mentions(JsonNode node) {
        return node.isString()
                ? node.asString().contains(START)
                : node.valueStream().anyMatch(Images::mentions);
    }

    private JsonNode resolve(JsonNode node, String container, Manifest object) {
        switch (node) {
            case ObjectNode map ->
                map.properties()
                        .forEach(entry -> entry.setValue(resolve(entry.getValue(), Json.text(map, "name"), object)));
            case ArrayNode list ->
                IntStream.range(0, list.size()).forEach(i -> list.set(i, resolve(list.path(i), "", object)));
            default -> {
                if (mentions(node)) {
                    return StringNode.valueOf(replace(node.asString(), container, object));
                }
            }
        }
        return node;
    }

    private String replace(String text, String container, Manifest object) {
        Matcher use = Pattern.compile(START + "((?:[0-9a-f]{2})*)" + END).matcher(text);
        if (!use.find()) {
            return text;
        }
        String image = new String(HexFormat.of().parseHex(use.group(1)), UTF_8);
        Map<String, String> facts = Map.of(
                "image",
                image,
                "namespace",
                object.namespace(),
                "deployment",
                object.kind().name() + "/" + object.name(),
                "container",
                container);
        String result = fixed.reversed().stream()
                .filter(entry -> facts.keySet().stream()
                        .allMatch(
                                key -> !entry.has(key) || Json.text(entry, key).equals(facts.get(key))))
                .filter(entry -> Policies.regex(
                                Json.text(entry, "imageRegex"),
                                (problem, remedy) -> new StowageException(object.origin(), problem, remedy))
                        .test(image))
                .map(entry -> Json.text(entry, "resultImage"))
                .findFirst()
                .orElseThrow(() -> new StowageException(
                        object.origin(),
                        "no fixed image is given for " + image,
                        "Add it under images, in the target or in vars."));
        return text.substring(0, use.start()) + result + replace(text.substring(use.end()), container, object);
    }
}
