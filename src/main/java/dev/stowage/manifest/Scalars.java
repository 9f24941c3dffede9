package dev.stowage.manifest;

import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.DoubleNode;
import tools.jackson.databind.node.IntNode;
import tools.jackson.databind.node.LongNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.StringNode;

/** What an unquoted YAML scalar means to kubectl, which follows neither YAML 1.1 nor 1.2. */
final class Scalars {
    private static final Pattern INTEGER =
            Pattern.compile("[-+]?(0[xX][0-9a-fA-F]+|0[bB][01]+|0[oO]?[0-7]+|0|[1-9][0-9]*)");
    private static final Pattern FLOAT = Pattern.compile("[-+]?(\\.[0-9]+|[0-9]+(\\.[0-9]*)?)([eE][-+]?[0-9]+)?");
    private static final Pattern NOT_FINITE = Pattern.compile("[-+]?\\.(inf|Inf|INF)|\\.(nan|NaN|NAN)");
    private static final int LONGEST_NUMBER = 400;

    private Scalars() {}

    /** Infinity and NaN, which JSON cannot hold, come back as a NaN node. */
    static JsonNode resolve(String plain) {
        return switch (plain) {
            case "", "~", "null", "Null", "NULL" -> NullNode.getInstance();
            case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON", "true", "True", "TRUE" -> BooleanNode.TRUE;
            case "n", "N", "no", "No", "NO", "off", "Off", "OFF", "false", "False", "FALSE" -> BooleanNode.FALSE;
            default -> number(plain).orElseGet(() -> StringNode.valueOf(plain));
        };
    }

    private static Optional<JsonNode> number(String plain) {
        if ("0123456789+-.".indexOf(plain.charAt(0)) < 0 || plain.length() > LONGEST_NUMBER) {
            return Optional.empty();
        }
        if (NOT_FINITE.matcher(plain).matches()) {
            return Optional.of(DoubleNode.valueOf(Double.NaN));
        }
        String digits = plain.startsWith(".") ? plain.replaceAll("(?<=\\d)_(?=\\d)", "") : plain.replace("_", "");
        if (INTEGER.matcher(digits).matches()) {
            BigInteger value = integer(digits);
            if (value.bitLength() < Long.SIZE) {
                return Optional.of(whole(value.longValue()));
            }
        }
        return FLOAT.matcher(digits).matches()
                ? Optional.of(Double.parseDouble(digits))
                        .filter(Double::isFinite)
                        .map(Scalars::fraction)
                : Optional.empty();
    }

    private static BigInteger integer(String digits) {
        boolean negative = digits.startsWith("-");
        String body = negative || digits.startsWith("+") ? digits.substring(1) : digits;
        BigInteger value = body.length() == 1 || body.charAt(0) != '0'
                ? new BigInteger(body)
                : switch (Character.toLowerCase(body.charAt(1))) {
                    case 'x' -> new BigInteger(body.substring(2), 16);
                    case 'b' -> new BigInteger(body.substring(2), 2);
                    case 'o' -> new BigInteger(body.substring(2), 8);
                    default -> new BigInteger(body, 8);
                };
        return negative ? value.negate() : value;
    }

    /** Picks the node type that a JSON parser would, so that equal numbers are equal trees. */
    private static JsonNode whole(long value) {
        return value == (int) value ? IntNode.valueOf((int) value) : LongNode.valueOf(value);
    }

    static JsonNode fraction(double value) {
        return value == Math.rint(value) && Math.abs(value) < 0x1p63 ? whole((long) value) : DoubleNode.valueOf(value);
    }
}
