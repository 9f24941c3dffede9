package dev.stowage.schema;

import static dev.stowage.schema.Change.Effect.COSMETIC;
import static dev.stowage.schema.Change.Effect.NARROWING;
import static dev.stowage.schema.Change.Effect.WIDENING;

import dev.stowage.manifest.Json;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** Compares the keywords of one schema node, and leaves its children to {@link SchemaDiff}. */
final class KeywordDiff {
    static final List<String> UPPER_BOUNDS = List.of("maximum", "maxLength", "maxItems", "maxProperties");
    static final List<String> LOWER_BOUNDS = List.of("minimum", "minLength", "minItems", "minProperties");
    static final List<String> RESTRICTING_FLAGS = List.of("exclusiveMaximum", "exclusiveMinimum");
    /** Two different values of these cannot be ranked. */
    static final List<String> UNRANKED = Stream.concat(
                    Stream.of("pattern", "format", "multipleOf"), Schema.JUNCTORS.stream())
            .toList();

    private final Schema old;
    private final Schema now;
    private final BiConsumer<Change.Effect, String> report;

    private KeywordDiff(Schema old, Schema now, BiConsumer<Change.Effect, String> report) {
        this.old = old;
        this.now = now;
        this.report = report;
    }

    static void compare(Schema old, Schema now, boolean defaultsMatter, BiConsumer<Change.Effect, String> report) {
        KeywordDiff diff = new KeywordDiff(old, now, report);
        UPPER_BOUNDS.forEach(bound -> diff.limit(bound, diff.order(bound) > 0));
        LOWER_BOUNDS.forEach(bound -> diff.limit(bound, diff.order(bound) < 0));
        UNRANKED.forEach(keyword -> diff.limit(keyword, false));
        RESTRICTING_FLAGS.forEach(flag -> diff.flag(flag, NARROWING, WIDENING));
        diff.flag("nullable", WIDENING, NARROWING);
        diff.allowedValues();
        diff.members(now.json().path("required"), old.json().path("required"), "requires ", "no longer requires ");
        diff.rules();
        diff.merging();
        diff.changed("default", old.json().hasNonNull("default") || defaultsMatter ? NARROWING : WIDENING);
    }

    /** Above zero if the new number is greater; zero unless both are there. */
    private int order(String keyword) {
        JsonNode before = old.json().path(keyword);
        JsonNode after = now.json().path(keyword);
        return before.isNumber() && after.isNumber() ? after.decimalValue().compareTo(before.decimalValue()) : 0;
    }

    private void limit(String keyword, boolean loosened) {
        changed(keyword, loosened || !now.json().hasNonNull(keyword) ? WIDENING : NARROWING);
    }

    private void changed(String keyword, Change.Effect effect) {
        boolean had = old.json().hasNonNull(keyword);
        boolean has = now.json().hasNonNull(keyword);
        JsonNode before = old.json().path(keyword);
        JsonNode after = now.json().path(keyword);
        if (had && has && !Values.same(before, after)) {
            report.accept(effect, keyword + " " + Constraints.quote(before) + " -> " + Constraints.quote(after));
        } else if (had != has) {
            report.accept(
                    effect, keyword + " " + Constraints.quote(has ? after : before) + (has ? " added" : " removed"));
        }
    }

    private void flag(String flag, Change.Effect set, Change.Effect cleared) {
        if (old.is(flag) != now.is(flag)) {
            report.accept(now.is(flag) ? set : cleared, (now.is(flag) ? "now " : "no longer ") + flag);
        }
    }

    private void allowedValues() {
        if (old.json().hasNonNull("enum") && now.json().hasNonNull("enum")) {
            members(old.json().path("enum"), now.json().path("enum"), "no longer allows ", "also allows ");
        } else {
            limit("enum", false);
        }
    }

    private void members(JsonNode stricter, JsonNode looser, String narrowed, String widened) {
        only(stricter, looser).forEach(member -> report.accept(NARROWING, narrowed + Constraints.quote(member)));
        only(looser, stricter).forEach(member -> report.accept(WIDENING, widened + Constraints.quote(member)));
    }

    private static Stream<JsonNode> only(JsonNode in, JsonNode notIn) {
        return in.valueStream().filter(member -> !Values.contains(notIn, member));
    }

    private void rules() {
        ArrayNode before = expressions(old);
        ArrayNode after = expressions(now);
        members(after, before, "new rule: ", "rule removed: ");
        if (before.equals(after)
                && !after.isEmpty()
                && !old.json().path(Schema.RULES).equals(now.json().path(Schema.RULES))) {
            report.accept(COSMETIC, "a rule's message changed");
        }
    }

    private static ArrayNode expressions(Schema schema) {
        return Json.array(Json.items(schema.json(), Schema.RULES).stream()
                .map(KeywordDiff::expression)
                .toList());
    }

    /** What decides a rule's outcome. */
    static String expression(JsonNode rule) {
        return Json.text(rule, "rule").strip() + (Json.isTrue(rule, "optionalOldSelf") ? " (optionalOldSelf)" : "");
    }

    private void merging() {
        if (!listType(old).equals(listType(now))) {
            report.accept(
                    now.listType().equals("atomic") ? WIDENING : NARROWING,
                    "list type " + listType(old) + " -> " + listType(now));
        }
        if (old.type().equals("object") && now.type().equals("object") && old.isAtomic() != now.isAtomic()) {
            report.accept(COSMETIC, now.isAtomic() ? "now merged as a whole" : "now merged field by field");
        }
    }

    static String listType(Schema schema) {
        return schema.listType() + (schema.listKeys().isEmpty() ? "" : " by " + String.join(", ", schema.listKeys()));
    }
}
