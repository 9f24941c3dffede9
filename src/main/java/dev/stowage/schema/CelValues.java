package dev.stowage.schema;

import dev.cel.common.values.CelByteString;
import dev.cel.common.values.NullValue;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.threeten.extra.AmountFormats;
import tools.jackson.databind.JsonNode;

/** Presents a JSON value to CEL with the types and field names that Kubernetes derives from its schema. */
final class CelValues {
    private static final Set<String> RESERVED = Set.of(
            "true false null in as break const continue else for function if import let loop package namespace return var void while"
                    .split(" "));

    /** Stands for a value that has no faithful form here. A rule that uses it fails, and so is left to the cluster. */
    private record Opaque(String text) {}

    private CelValues() {}

    /** @param sorted puts sets and keyed lists in one order, as Kubernetes compares them regardless of it */
    static Object of(JsonNode value, Schema schema, boolean sorted) {
        return switch (value.getNodeType()) {
            case OBJECT -> fields(value, schema, sorted);
            case ARRAY -> items(value, schema, sorted);
            case BOOLEAN -> value.booleanValue();
            case NUMBER ->
                schema.type().equals("number") || !value.canConvertToLong() || !Values.isWhole(value)
                        ? (Object) value.doubleValue()
                        : (Object) value.longValue();
            case STRING -> formatted(value.asString(), schema.text("format"));
            default -> NullValue.NULL_VALUE;
        };
    }

    private static Map<String, Object> fields(JsonNode object, Schema schema, boolean sorted) {
        Map<String, Object> fields = new HashMap<>();
        for (var field : object.properties()) {
            String key = field.getKey();
            boolean declared = schema.declares(key);
            if (!declared || !field.getValue().isNull()) {
                Object value = of(field.getValue(), schema.childOrAny(key), sorted);
                fields.put(key, value);
                if (declared) {
                    fields.put(escape(key), value);
                }
            }
        }
        return fields;
    }

    private static List<Object> items(JsonNode list, Schema schema, boolean sorted) {
        List<JsonNode> items = new ArrayList<>(list.values());
        if (sorted && !schema.isAtomic()) {
            items.sort(Comparator.comparing(item -> schema.identity(item).toString()));
        }
        Schema itemSchema = schema.itemsOrAny();
        return items.stream().map(item -> of(item, itemSchema, sorted)).toList();
    }

    private static String escape(String name) {
        return RESERVED.contains(name)
                ? "__" + name + "__"
                : name.replace("__", "__underscores__")
                        .replace(".", "__dot__")
                        .replace("-", "__dash__")
                        .replace("/", "__slash__");
    }

    private static Object formatted(String text, String format) {
        try {
            return switch (format) {
                case "date-time" -> OffsetDateTime.parse(text).toInstant();
                case "date" -> LocalDate.parse(text).atStartOfDay().toInstant(ZoneOffset.UTC);
                case "duration" -> AmountFormats.parseUnitBasedDuration(text);
                case "byte" -> CelByteString.of(Base64.getDecoder().decode(text));
                default -> text;
            };
        } catch (DateTimeParseException | IllegalArgumentException _) {
            return new Opaque(text);
        }
    }
}
