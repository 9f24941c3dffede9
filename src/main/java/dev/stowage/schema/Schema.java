package dev.stowage.schema;

import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Json;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One node of a structural schema. Children are built only when visited. Safe to share between threads. */
public final class Schema {
    static final String PRESERVE = "x-kubernetes-preserve-unknown-fields";
    static final String EMBEDDED = "x-kubernetes-embedded-resource";
    static final String INT_OR_STRING = "x-kubernetes-int-or-string";
    static final String LIST_TYPE = "x-kubernetes-list-type";
    static final String LIST_KEYS = "x-kubernetes-list-map-keys";
    static final String MAP_TYPE = "x-kubernetes-map-type";
    public static final String RULES = "x-kubernetes-validations";
    static final List<String> JUNCTORS = List.of("allOf", "anyOf", "oneOf", "not");

    /** Keeps and accepts anything. */
    public static final Schema ANY =
            new Schema(Json.object().put(PRESERVE, true).put("nullable", true), false, false);

    private static final Set<String> RESOURCE_FIELDS = Set.of("apiVersion", "kind", "metadata");

    private final JsonNode node;
    private final boolean resource;
    private final boolean preserves;
    private final Map<String, Schema> properties = new ConcurrentHashMap<>();
    private final Map<String, Schema> elements = new ConcurrentHashMap<>();
    private volatile @Nullable List<String> defaulted;

    private Schema(JsonNode node, boolean root, boolean inPreservingList) {
        this.node = node;
        resource = root || is(EMBEDDED);
        preserves = inPreservingList || is(PRESERVE);
    }

    /** A CRD made before apiextensions v1 may prune nothing, whatever its schema says. */
    public static Schema of(Crd crd, String version) {
        JsonNode root = crd.version(version)
                .map(v -> Json.at(v, "schema", "openAPIV3Schema"))
                .orElse(ANY.node);
        boolean open = !root.isObject() || Json.isTrue(crd.body(), "spec", "preserveUnknownFields");
        return root(open ? ANY.node : root);
    }

    public static Schema root(JsonNode openApiSchema) {
        return new Schema(openApiSchema, true, false);
    }

    static Schema nested(JsonNode node) {
        return new Schema(node, false, false);
    }

    public JsonNode json() {
        return node;
    }

    /** The schema of a field, declared by name or as a map's value. */
    public @Nullable Schema child(String key) {
        JsonNode declared = node.path("properties").get(key);
        return declared == null ? mapValues() : properties.computeIfAbsent(key, _ -> nested(declared));
    }

    public @Nullable Schema items() {
        JsonNode items = node.get("items");
        return items == null ? null : elements.computeIfAbsent("items", _ -> new Schema(items, false, preserves));
    }

    public Schema childOrAny(String key) {
        return Objects.requireNonNullElse(child(key), ANY);
    }

    public Schema itemsOrAny() {
        return Objects.requireNonNullElse(items(), ANY);
    }

    /** The schema of the value at the path, if one is declared. */
    public @Nullable Schema at(FieldPath path) {
        FieldPath above = path.parent();
        if (above == null) {
            return this;
        }
        Schema parent = at(above);
        return parent == null ? null : path.isItem() ? parent.items() : parent.child(path.key());
    }

    /** Whether server-side apply treats a value of this schema as one piece. */
    public boolean isAtomic() {
        return type().equals("object")
                ? text(MAP_TYPE).equals("atomic")
                : listType().equals("atomic");
    }

    /** The fields that identify an item; empty unless this is a list of type map. */
    public List<String> listKeys() {
        return Json.texts(node, LIST_KEYS);
    }

    /** What tells an item from the others of its list. */
    public JsonNode identity(JsonNode item) {
        List<String> keys = listKeys();
        if (keys.isEmpty()) {
            return item;
        }
        var identity = Json.object();
        keys.stream().filter(item::has).forEach(key -> identity.set(key, item.get(key)));
        return identity;
    }

    @Nullable
    Schema mapValues() {
        JsonNode values = node.get("additionalProperties");
        return values == null ? null : elements.computeIfAbsent("values", _ -> nested(values));
    }

    public Collection<String> propertyNames() {
        return node.path("properties").propertyNames();
    }

    boolean declares(String key) {
        return node.path("properties").has(key);
    }

    /** The properties that have a default. */
    List<String> defaulted() {
        List<String> names = defaulted;
        if (names == null) {
            names = propertyNames().stream()
                    .filter(name -> node.path("properties").path(name).hasNonNull("default"))
                    .toList();
            defaulted = names;
        }
        return names;
    }

    /** Empty if any type will do. */
    String type() {
        return is(INT_OR_STRING) ? "integer or string" : text("type");
    }

    String listType() {
        return Json.textOr("atomic", node, LIST_TYPE);
    }

    boolean preserves() {
        return preserves;
    }

    /** The root, or an embedded object. */
    boolean isResource() {
        return resource;
    }

    /** Fields that every resource has, declared or not. */
    boolean isImplicit(String key) {
        return resource && RESOURCE_FIELDS.contains(key);
    }

    boolean is(String flag) {
        return node.path(flag).asBoolean(false);
    }

    String text(String keyword) {
        return Json.text(node.path(keyword));
    }
}
