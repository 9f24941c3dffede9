package dev.stowage.schema;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.stowage.manifest.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;

/** The OpenAPI keywords that limit one value, whatever it was before. */
final class Constraints {
    /** RE2, as in the server: Java's own dialect differs, and can take exponential time. */
    private static final Map<String, Optional<Pattern>> PATTERNS = new ConcurrentHashMap<>();

    private static final int LONGEST_QUOTE = 120;

    private Constraints() {}

    static void check(JsonNode value, Schema schema, FieldPath path, BiConsumer<FieldPath, String> report) {
        for (var keyword : schema.json().properties()) {
            JsonNode limit = keyword.getValue();
            if (keyword.getKey().equals("required") && value.isObject()) {
                Json.texts(limit).stream()
                        .filter(name -> !value.has(name))
                        .forEach(name -> report.accept(path.field(name), "is required"));
            } else if (!limit.isNull() && !holds(keyword.getKey(), limit, value, schema)) {
                report.accept(path, problem(keyword.getKey(), limit, schema));
            }
        }
    }

    private static boolean holds(String keyword, JsonNode limit, JsonNode value, Schema schema) {
        if (value.isNull()) {
            return !keyword.equals("enum") || limit.isEmpty();
        }
        return switch (keyword) {
            case "enum" -> limit.isEmpty() || Values.contains(limit, value);
            case "maxLength" -> !value.isString() || length(value) <= limit.asLong(Long.MAX_VALUE);
            case "minLength" -> !value.isString() || length(value) >= limit.asLong(0);
            case "maxItems" -> !value.isArray() || value.size() <= limit.asLong(Long.MAX_VALUE);
            case "minItems" -> !value.isArray() || value.size() >= limit.asLong(0);
            case "maxProperties" -> !value.isObject() || value.size() <= limit.asLong(Long.MAX_VALUE);
            case "minProperties" -> !value.isObject() || value.size() >= limit.asLong(0);
            case "maximum" -> isBelow(value, limit, schema.is("exclusiveMaximum"));
            case "minimum" -> isBelow(limit, value, schema.is("exclusiveMinimum"));
            case "multipleOf" -> !value.isNumber() || !limit.isNumber() || isMultiple(value, limit);
            case "pattern" -> !value.isString() || matches(Json.text(limit), value.asString());
            case "format" -> Formats.accepts(Json.text(limit), value);
            case "allOf" -> alternativesMet(limit, value) == limit.size();
            case "anyOf" -> limit.isEmpty() || alternativesMet(limit, value) > 0;
            case "oneOf" -> limit.isEmpty() || alternativesMet(limit, value) == 1;
            case "not" -> !meets(value, Schema.nested(limit));
            default -> true;
        };
    }

    private static String problem(String keyword, JsonNode limit, Schema schema) {
        return switch (keyword) {
            case "enum" -> "must be one of " + quote(limit);
            case "maxLength" -> "may have at most " + limit + " characters";
            case "minLength" -> "needs at least " + limit + " characters";
            case "maxItems", "maxProperties" -> "may have at most " + limit + " entries";
            case "minItems", "minProperties" -> "needs at least " + limit + " entries";
            case "maximum" -> (schema.is("exclusiveMaximum") ? "must be below " : "must be at most ") + limit;
            case "minimum" -> (schema.is("exclusiveMinimum") ? "must be above " : "must be at least ") + limit;
            case "multipleOf" -> "must be a multiple of " + limit;
            case "pattern" -> "must match " + quote(limit);
            case "format" -> "must have the format " + quote(limit);
            default -> "must satisfy " + keyword + " " + quote(limit);
        };
    }

    /** A part of a schema, on one short line. */
    static String quote(JsonNode part) {
        String text = part.isString() ? part.asString() : part.toString();
        return StringUtils.abbreviate(StringUtils.normalizeSpace(text), LONGEST_QUOTE);
    }

    /** A pattern that does not compile is left to the cluster, which rejects the CRD. */
    static boolean matches(String pattern, String text) {
        return PATTERNS.computeIfAbsent(pattern, Constraints::compile)
                .map(compiled -> compiled.matcher(text).find())
                .orElse(true);
    }

    private static Optional<Pattern> compile(String pattern) {
        try {
            return Optional.of(Pattern.compile(pattern));
        } catch (PatternSyntaxException _) {
            return Optional.empty();
        }
    }

    private static int length(JsonNode text) {
        return text.asString().codePointCount(0, text.asString().length());
    }

    private static boolean isBelow(JsonNode low, JsonNode high, boolean strictly) {
        return !low.isNumber()
                || !high.isNumber()
                || low.decimalValue().compareTo(high.decimalValue()) < (strictly ? 0 : 1);
    }

    private static boolean isMultiple(JsonNode value, JsonNode factor) {
        return factor.decimalValue().signum() == 0
                || value.decimalValue().remainder(factor.decimalValue()).signum() == 0;
    }

    private static long alternativesMet(JsonNode alternatives, JsonNode value) {
        return alternatives
                .valueStream()
                .filter(alternative -> meets(value, Schema.nested(alternative)))
                .count();
    }

    private static boolean meets(JsonNode value, Schema schema) {
        List<String> problems = new ArrayList<>();
        check(value, schema, FieldPath.ROOT, (_, problem) -> problems.add(problem));
        Schema items = schema.items();
        return problems.isEmpty()
                && Values.fits(Values.type(value), schema.type())
                && value.propertyStream()
                        .allMatch(field -> !schema.declares(field.getKey())
                                || meets(field.getValue(), schema.childOrAny(field.getKey())))
                && (items == null || !value.isArray() || value.valueStream().allMatch(item -> meets(item, items)));
    }
}
