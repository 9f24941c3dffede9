package dev.stowage.manifest;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns documents into objects, unwrapping lists, and objects back into text. */
public final class Manifests {
    private static final Pattern KIND = Pattern.compile("[A-Za-z0-9-]+");

    private Manifests() {}

    public static boolean isManifestFile(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return name.endsWith(".yaml") || name.endsWith(".yml") || name.endsWith(".json");
    }

    public static List<Manifest> read(Path file) {
        return of(Yaml.documents(file));
    }

    public static List<Manifest> parse(String text, Origin start) {
        return of(Yaml.documents(text, start));
    }

    public static List<Manifest> of(List<Document> documents) {
        List<Manifest> manifests = new ArrayList<>();
        documents.forEach(document -> collect(document.value(), document.origin(), manifests));
        return manifests;
    }

    public static String toYaml(List<Manifest> manifests) {
        return manifests.stream().map(m -> "---\n" + YamlWriter.write(m.body())).collect(Collectors.joining());
    }

    private static void collect(JsonNode value, Origin origin, List<Manifest> into) {
        if (!(value instanceof ObjectNode object)) {
            throw new StowageException(
                    origin,
                    "expected a Kubernetes object, found " + (value.isArray() ? "a list" : "plain text"),
                    "Start each object with apiVersion and kind, and separate objects with --- lines.");
        }
        if (isList(object)) {
            String itemKind = Json.text(object, "kind").replaceFirst("List$", "");
            for (JsonNode item : Json.items(object, "items")) {
                // The items of a typed list, as the API server returns it, state no kind of their own.
                if (item instanceof ObjectNode bare && !bare.has("kind") && !itemKind.isEmpty()) {
                    bare.put("apiVersion", Json.text(object, "apiVersion")).put("kind", itemKind);
                }
                collect(item, origin, into);
            }
        } else if (!object.isEmpty()) {
            requireIdentity(object, origin);
            into.add(new Manifest(object, origin));
        }
    }

    /** A custom kind may end in List too; it has a name, which a list has not. */
    private static boolean isList(ObjectNode object) {
        String kind = Json.text(object, "kind");
        boolean named = !Json.text(object, "metadata", "name").isEmpty();
        return (kind.equals("List")
                        && (!named || Json.text(object, "apiVersion").equals("v1")))
                || (kind.endsWith("List") && !named && object.has("items"));
    }

    private static void requireIdentity(ObjectNode object, Origin origin) {
        for (String field : List.of("apiVersion", "kind")) {
            if (!object.path(field).isString() || Json.text(object, field).isBlank()) {
                throw new StowageException(
                        origin,
                        "expected a Kubernetes object, but it has no " + field,
                        Suggestions.nearest(field, object.propertyNames())
                                .filter(typed -> !typed.equals(field))
                                .map(typed -> "Is '" + typed + "' misspelt?")
                                .orElse("Add it, or move this file away if it holds values or settings."));
            }
        }
        if (!KIND.matcher(Json.text(object, "kind")).matches()) {
            throw new StowageException(
                    origin, "a kind has only ASCII letters, digits and dashes", "Type the kind again.");
        }
    }
}
