package dev.stowage.schema;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/**
 * The formats that the API server enforces and that CRDs use. Any other passes, and so does a doubtful value: the
 * cluster has the last word.
 */
final class Formats {
    private static final String UUID = "(?i)^[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}$";
    private static final String IPV4 =
            "^(.*:)?((25[0-5]|2[0-4]\\d|[01]?\\d?\\d)\\.){3}(25[0-5]|2[0-4]\\d|[01]?\\d?\\d)$";
    private static final String BASE64 = "^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$";
    private static final String TIME = "^([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(.\\d+)?(z|[+-]\\d\\d:\\d\\d)$";

    private static final String DURATION =
            "(?i)^[+-]?0$|\\d\\.?\\s*(([nuµm]?s|m|hr?|d|wk?)([^a-zµ]|$)|nano|micro|milli|sec|min|hour|day|week)";

    private Formats() {}

    static boolean accepts(String format, JsonNode value) {
        if (!value.isString()) {
            return true;
        }
        String text = value.asString();
        return switch (format.replace("-", "")) {
            case "date" -> isDate(text);
            case "datetime" -> isDateTime(text.toLowerCase(Locale.ROOT).split("t", -1));
            case "duration" -> Constraints.matches(DURATION, text);
            case "byte" -> !text.isEmpty() && Constraints.matches(BASE64, text);
            case "uuid", "uuid3", "uuid4", "uuid5" -> Constraints.matches(UUID, text);
            case "ipv4" -> Constraints.matches(IPV4, text);
            case "ipv6" -> Constraints.matches("^[0-9A-Fa-f]*:[0-9A-Fa-f:.]+$", text);
            case "cidr" -> Constraints.matches("^[0-9A-Fa-f]*[:.][0-9A-Fa-f:.]+/\\d+$", text);
            case "uri" -> Constraints.matches("^(/|\\*$|[A-Za-z][A-Za-z0-9+.-]*:)", text);
            case "email" -> text.contains("@");
            case "hostname" -> Constraints.matches("^[^\\s/:@_]+$", text);
            default -> true;
        };
    }

    private static boolean isDateTime(String[] parts) {
        return parts.length > 1 && isDate(parts[0]) && Constraints.matches(TIME, parts[1]);
    }

    private static boolean isDate(String text) {
        try {
            var _ = LocalDate.parse(text);
            return true;
        } catch (DateTimeParseException _) {
            return false;
        }
    }
}
