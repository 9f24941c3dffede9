package dev.stowage.read.kluctl.jinja;

import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Yaml;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import tools.jackson.databind.node.StringNode;

/** JSON and YAML, spelt as Python spells them: the text often ends up in a ConfigMap or a checksum. */
final class Serial {
    private static final Pattern NOT_ASCII = Pattern.compile("[^ -~]");
    private static final Pattern NOT_FOR_HTML = Pattern.compile("[<>&']");

    private static final class PythonStyle extends Representer {
        PythonStyle(DumperOptions options) {
            super(options);
            setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
            representers.put(Python.None.class, _ -> representScalar(Tag.NULL, "null"));
            representers.put(
                    Double.class,
                    number -> representScalar(Tag.FLOAT, Python.repr(number).replaceFirst("^(-?\\d)e", "$1.0e")));
            representers.put(String.class, value -> {
                String text = (String) value;
                return representScalar(
                        Tag.STR,
                        text,
                        text.lines().count() > 1
                                ? DumperOptions.ScalarStyle.LITERAL
                                : text.matches("\\d+")
                                        ? DumperOptions.ScalarStyle.SINGLE_QUOTED
                                        : DumperOptions.ScalarStyle.PLAIN);
            });
            representers.put(null, value -> {
                throw Python.expected("data", value);
            });
        }
    }

    private Serial() {}

    static String yaml(Object value) {
        DumperOptions options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        options.setAllowUnicode(false);
        String text = new org.yaml.snakeyaml.Yaml(new PythonStyle(options), options).dump(value);
        boolean plainScalar =
                !(value instanceof List<?> || value instanceof Map<?, ?>) && "'\"|".indexOf(text.charAt(0)) < 0;
        return plainScalar ? text + "...\n" : text;
    }

    static Object fromYaml(String text) {
        try {
            return Yaml.documents(text, new Origin("", 1)).stream()
                    .findFirst()
                    .map(document -> Python.from(document.value(), false))
                    .orElse(Python.NONE);
        } catch (StowageException e) {
            throw new Fault("from_yaml was given invalid YAML: " + e.toFinding().message());
        }
    }

    static String json(Object value) {
        return json(value, false, "", "");
    }

    /** A negative indent puts all on one line. */
    static String htmlSafeJson(Object value, int indent) {
        return escape(NOT_FOR_HTML, json(value, true, indent < 0 ? "" : "\n", " ".repeat(Math.clamp(indent, 0, 100))));
    }

    private static String json(Object value, boolean sorted, String margin, String step) {
        String inner = margin + step;
        BiFunction<Stream<String>, String, String> enclose = (parts, brackets) -> {
            String body = parts.collect(Collectors.joining(margin.isEmpty() ? ", " : "," + inner));
            Python.requireSize(body.length());
            return body.isEmpty() ? brackets : brackets.charAt(0) + inner + body + margin + brackets.charAt(1);
        };
        return switch (value) {
            case String text -> escape(NOT_ASCII, StringNode.valueOf(text).toString());
            case Python.None _ -> "null";
            case Boolean _, Number _ -> Python.repr(value).toLowerCase(Locale.ROOT);
            case List<?> list -> enclose.apply(list.stream().map(item -> json(item, sorted, inner, step)), "[]");
            case Map<?, ?> dict ->
                enclose.apply(
                        (sorted ? Python.items(dict).stream().sorted(Operators::compare) : Python.items(dict).stream())
                                .map(key -> json(key instanceof String ? key : json(key)) + ": "
                                        + json(Members.item(dict, key), sorted, inner, step)),
                        "{}");
            default -> throw Python.expected("data", value);
        };
    }

    private static String escape(Pattern characters, String text) {
        return characters
                .matcher(text)
                .replaceAll(found ->
                        found.group().chars().mapToObj("\\\\u%04x"::formatted).collect(Collectors.joining()));
    }
}
