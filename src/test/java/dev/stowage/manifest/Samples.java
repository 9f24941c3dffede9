package dev.stowage.manifest;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Seeded input that leans on what YAML treats specially. {@code -Dseed} and {@code -Drounds} widen a run. */
final class Samples {
    static final int ROUNDS = Integer.getInteger("rounds", 1500);

    static final String DOCUMENT = """
            base: &base
              port: 0x1F
              on: [a, 'b c', {d: 1.50}]   # comment
            copy:
              <<: *base
              text: |-
                one
                 two
              folded: >
                three
                four
            list:
            - "five\\tsix"
            - seven: !!str 8
              nine: ~
            - - 10
            """;

    private static final List<String> NUMERIC = List.of(
            "0", "1", "7", "9", "00", "_", ".", "-", "+", "e", "E", "x", "o", "b", "F", ":", "9223372036854775807");
    private static final List<String> PIECES = List.of(
            " ",
            "  ",
            "\n",
            "\n  ",
            "\t",
            "\r\n",
            "a",
            "y",
            "No",
            "null",
            "~",
            "0",
            "1e3",
            ".5",
            "-",
            "- ",
            "---",
            "...",
            ":",
            ": ",
            "#",
            " #",
            "'",
            "\"",
            "\\",
            "[",
            "]",
            "{",
            "}",
            ",",
            "&",
            "*",
            "!",
            "|",
            ">",
            "%",
            "@",
            "?",
            "? ",
            "=",
            "<<",
            "é",
            "😀",
            "2001-01-01");
    private static final List<String> ODD =
            List.of("\0", "\u001b", "\u007f", "\u0085", "\u00a0", "\u200b", "\u2028", "\ufeff", "\r", ".inf");

    private final Random random = new Random(Long.getLong("seed", 1));

    String numberLike() {
        return joined(NUMERIC, 1 + random.nextInt(5));
    }

    String text() {
        return joined(PIECES, random.nextInt(3))
                + (random.nextInt(5) == 0 ? joined(ODD, 1) : "")
                + joined(PIECES, random.nextInt(3));
    }

    /** With a few pieces put in and a few letters taken out. */
    String mangled(String text) {
        StringBuilder result = new StringBuilder(text);
        random.ints(1 + random.nextInt(2), 0, text.length() - 4)
                .boxed()
                .sorted(Comparator.reverseOrder())
                .toList()
                .forEach(at -> result.replace(at, at + random.nextInt(2), joined(PIECES, random.nextInt(2))));
        return result.toString();
    }

    JsonNode tree(int depth) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        return switch (random.nextInt(depth == 0 ? 6 : 10)) {
            case 0 -> random.nextBoolean() ? nodes.nullNode() : nodes.booleanNode(random.nextBoolean());
            case 1 -> Scalars.resolve(String.valueOf(random.nextLong() >> random.nextInt(64)));
            case 2 -> Scalars.fraction(random.nextGaussian() * Math.pow(10, random.nextInt(-9, 15)));
            case 3 -> nodes.stringNode(numberLike());
            case 4, 5 -> nodes.stringNode(text());
            case 6, 7 -> {
                ArrayNode list = Json.array();
                for (int left = random.nextInt(4); left > 0; left--) {
                    list.add(tree(depth - 1));
                }
                yield list;
            }
            default -> {
                ObjectNode map = Json.object();
                for (int left = random.nextInt(4); left > 0; left--) {
                    map.set(text(), tree(depth - 1));
                }
                yield map;
            }
        };
    }

    private String joined(List<String> pieces, int count) {
        return random.ints(count, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining());
    }
}
