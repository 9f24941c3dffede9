package dev.stowage.report;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Redactor;
import dev.stowage.manifest.YamlWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.StringNode;

/** The fields in which two forms of an object differ. */
final class FieldDiff {
    /** The fields by which Kubernetes tells a list's items apart. */
    private static final List<String> KEYS =
            List.of("mountPath", "name", "containerPort", "port", "key", "alert", "record", "type");

    private static final Pattern PLAIN_KEY = Pattern.compile("[\\w-]+");
    /** A Secret's values, and the annotations in which deployers keep a copy of it. */
    private static final Pattern SECRET_PART =
            Pattern.compile("(?s)/(data|stringData)(/.*)?|/metadata/annotations/[^/]*(applied|original)[^/]*");

    private record Place(String path, JsonPointer pointer) {}

    private final Privacy privacy;
    private final boolean secret;
    private final Supplier<Set<String>> random;
    private final List<Report.Field> fields = new ArrayList<>();

    private FieldDiff(Privacy privacy, boolean secret, Supplier<Set<String>> random) {
        this.privacy = privacy;
        this.secret = secret;
        this.random = random;
    }

    /** {@code random} gives JSON pointers to the values that differ at every render. */
    static List<Report.Field> between(
            Kind kind, JsonNode before, JsonNode after, Privacy privacy, Supplier<Set<String>> random) {
        FieldDiff diff = new FieldDiff(privacy, kind.equals(Kind.SECRET), random);
        diff.compare(new Place("", JsonPointer.empty()), before, after);
        return diff.fields;
    }

    private void compare(Place place, JsonNode before, JsonNode after) {
        if (before.equals(after) || (isAbsent(before) && isAbsent(after))) {
            return;
        }
        boolean lone = (isAbsent(before) && !after.isEmpty()) || (isAbsent(after) && !before.isEmpty());
        if (lone ? (before.isObject() || after.isObject()) : (before.isObject() && after.isObject())) {
            Stream.concat(after.propertyNames().stream(), before.propertyNames().stream())
                    .distinct()
                    .forEach(key -> compare(field(place, key), before.path(key), after.path(key)));
        } else if (isSecret(place) || !before.isArray() || !after.isArray() || !compareItems(place, before, after)) {
            fields.add(difference(place, before, after));
        }
    }

    /** False if the items cannot be paired, or have changed places. */
    private boolean compareItems(Place place, JsonNode before, JsonNode after) {
        for (String key : KEYS) {
            Map<String, Integer> old = positions(before, key);
            Map<String, Integer> now = positions(after, key);
            if (old.size() == before.size() && now.size() == after.size()) {
                if (!common(old, now).equals(common(now, old))) {
                    return false;
                }
                Stream.concat(now.keySet().stream(), old.keySet().stream())
                        .distinct()
                        .forEach(name -> compareItem(
                                item(place, key + "=" + privacy.key(name), now.getOrDefault(name, after.size())),
                                before.path(old.getOrDefault(name, -1)),
                                after.path(now.getOrDefault(name, -1))));
                return true;
            }
        }
        boolean paired = before.size() == after.size() && after.valueStream().allMatch(JsonNode::isObject);
        for (int i = 0; paired && i < after.size(); i++) {
            compare(item(place, String.valueOf(i), i), before.get(i), after.get(i));
        }
        return paired;
    }

    /** An item that comes or goes is shown whole. */
    private void compareItem(Place place, JsonNode before, JsonNode after) {
        if (before.isMissingNode() || after.isMissingNode()) {
            fields.add(difference(place, before, after));
        } else {
            compare(place, before, after);
        }
    }

    private static Map<String, Integer> positions(JsonNode list, String key) {
        Map<String, Integer> positions = new LinkedHashMap<>();
        for (int i = 0; i < list.size(); i++) {
            positions.put(Json.text(list.get(i), key), i);
        }
        positions.remove("");
        return positions;
    }

    private static List<String> common(Map<String, Integer> one, Map<String, Integer> other) {
        return one.keySet().stream().filter(other::containsKey).toList();
    }

    private Report.Field difference(Place place, JsonNode before, JsonNode after) {
        String change = isAbsent(before) ? "added" : isAbsent(after) ? "removed" : "changed";
        boolean drawn = change.equals("changed") && isRandom(place.pointer().toString());
        if (isSecret(place)) {
            return new Report.Field(place.path(), change, hidden(before), hidden(after), List.of(), true, drawn);
        }
        JsonNode old = privacy.value(before);
        JsonNode now = privacy.value(after);
        boolean hides = !now.equals(after);
        if (isLong(old) || isLong(now)) {
            List<String> lines = LineDiff.between(text(old), text(now));
            return new Report.Field(place.path(), change, null, null, lines, hides || !old.equals(before), drawn);
        }
        // Where a secret value stands now, an older one that this run never saw probably stood before.
        JsonNode earlier = hides ? hidden(old) : present(old);
        return new Report.Field(
                place.path(), change, earlier, present(now), List.of(), hides || !old.equals(before), drawn);
    }

    private boolean isRandom(String pointer) {
        return random.get().contains(pointer)
                || (secret && random.get().contains(pointer.replaceFirst("^/data/", "/stringData/")));
    }

    private boolean isSecret(Place place) {
        return secret && SECRET_PART.matcher(place.pointer().toString()).matches();
    }

    private static boolean isLong(JsonNode value) {
        return (value.isContainer() && !value.isEmpty()) || Json.text(value).contains("\n");
    }

    private static String text(JsonNode value) {
        return value.isContainer() ? YamlWriter.write(value) : Json.text(value);
    }

    private static boolean isAbsent(JsonNode value) {
        return value instanceof MissingNode || value.isNull();
    }

    private static @Nullable JsonNode present(JsonNode value) {
        return isAbsent(value) ? null : value;
    }

    private static @Nullable JsonNode hidden(JsonNode value) {
        return isAbsent(value) ? null : StringNode.valueOf(Redactor.HIDDEN);
    }

    private Place field(Place parent, String key) {
        String shown = privacy.key(key);
        String step = PLAIN_KEY.matcher(shown).matches()
                ? (parent.path().isEmpty() ? "" : ".") + shown
                : "[" + StringNode.valueOf(shown) + "]";
        return new Place(parent.path() + step, parent.pointer().appendProperty(key));
    }

    private static Place item(Place parent, String name, int index) {
        return new Place(parent.path() + "[" + name + "]", parent.pointer().appendIndex(index));
    }
}
