package dev.stowage.read.kluctl;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.StowageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The part of JSONPath that names fields: keys, indexes, {@code *}, and filters of the form {@code [?(@.a == 'b')]}. */
record FieldPath(List<Step> steps) {
    private static final Pattern STEP = Pattern.compile(
            "\\.?(?<plain>[^.\\[\\]\\s]++)|\\.?\\[(?:\"(?<double>[^\"]*)\"|'(?<single>[^']*)'|(?<index>\\d++|\\*)"
                    + "|\\?\\(@\\.(?<field>[\\w.]++) ?== ?[\"']?(?<value>[^\"')]*)[\"']?\\))]");

    /**
     * Selects children by key or index, or all with {@code *}.
     *
     * @param field if not empty, a dotted path in the child that must hold the value
     */
    record Step(String key, String field, String value) {
        boolean selects(String name, JsonNode child) {
            return (key.equals("*") || key.equals(name))
                    && (field.isEmpty() || Json.text(child, field.split("\\.")).equals(value));
        }
    }

    static FieldPath parse(String path, BiFunction<String, String, StowageException> fault) {
        List<Step> steps = new ArrayList<>();
        Matcher step = STEP.matcher(path);
        for (int at = path.startsWith("$") ? 1 : 0; at < path.length(); at = step.end()) {
            if (!step.region(at, path.length()).lookingAt()) {
                throw fault.apply(
                        "the path " + path + " is not supported",
                        "Use keys, [\"quoted keys\"], [0], * and [?(@.name=='x')].");
            }
            String key = Stream.of("plain", "double", "single", "index")
                    .map(step::group)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse("*");
            steps.add(new Step(
                    key, Objects.toString(step.group("field"), ""), Objects.toString(step.group("value"), "")));
        }
        return new FieldPath(steps);
    }

    /** A map that holds only this value, under these keys. */
    static ObjectNode wrap(List<String> keys, JsonNode value) {
        return Json.object().set(keys.getFirst(), keys.size() == 1 ? value : wrap(keys.subList(1, keys.size()), value));
    }

    List<String> keys(BiFunction<String, String, StowageException> fault) {
        if (steps.isEmpty() || steps.stream().anyMatch(step -> step.key().matches("\\*|\\d+"))) {
            throw fault.apply("this path may hold keys only", "Write it as a.b.c.");
        }
        return steps.stream().map(Step::key).toList();
    }

    /** The JSON pointers of what it selects. */
    List<String> pointersIn(JsonNode tree) {
        List<String> pointers = List.of("");
        for (Step step : steps) {
            pointers = pointers.stream()
                    .flatMap(parent -> children(tree.at(parent))
                            .filter(child -> step.selects(child.getKey(), child.getValue()))
                            .map(child -> pointer(parent, child.getKey())))
                    .toList();
        }
        return pointers;
    }

    /** The JSON pointers of the values whose path, spelt as Kluctl spells it, contains a match. */
    static List<String> pointersMatching(Predicate<String> matches, JsonNode tree) {
        return matching(matches, tree, "", "").toList();
    }

    private static Stream<String> matching(Predicate<String> matches, JsonNode node, String path, String pointer) {
        if (!node.isContainer()) {
            return matches.test(path) ? Stream.of(pointer) : Stream.empty();
        }
        return children(node).flatMap(child -> {
            String key = child.getKey();
            String step = node.isArray()
                    ? "[" + key + "]"
                    : key.matches("[A-Za-z_]\\w+") ? (path.isEmpty() ? "" : ".") + key : "[\"" + key + "\"]";
            return matching(matches, child.getValue(), path + step, pointer(pointer, key));
        });
    }

    private static Stream<Map.Entry<String, JsonNode>> children(JsonNode node) {
        return node.isArray()
                ? IntStream.range(0, node.size()).mapToObj(i -> Map.entry(String.valueOf(i), node.path(i)))
                : node.propertyStream();
    }

    private static String pointer(String parent, String key) {
        return parent + "/" + key.replace("~", "~0").replace("/", "~1");
    }
}
