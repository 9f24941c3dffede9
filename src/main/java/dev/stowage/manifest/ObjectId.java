package dev.stowage.manifest;

import tools.jackson.databind.JsonNode;

/**
 * Names one object. It has no API version: an object stays itself when that changes.
 *
 * @param namespace empty for a cluster-scoped object
 */
public record ObjectId(Kind kind, String namespace, String name) implements Comparable<ObjectId> {

    public static ObjectId of(JsonNode object) {
        return new ObjectId(
                Kind.of(Json.text(object, "apiVersion"), Json.text(object, "kind")),
                Json.text(object, "metadata", "namespace"),
                Json.text(object, "metadata", "name"));
    }

    public static ObjectId ofNamespace(String name) {
        return new ObjectId(Kind.NAMESPACE, "", name);
    }

    /** The lossless form for stored data: {@code group/Kind/namespace/name}. */
    public String key() {
        return kind.group() + "/" + kind.name() + "/" + namespace + "/" + name;
    }

    public static ObjectId fromKey(String key) {
        String[] parts = key.split("/", 4);
        return new ObjectId(new Kind(parts[0], parts[1]), parts[2], parts[3]);
    }

    /** Whether the user means this object by {@code name}, {@code Kind/name} or {@code Kind/namespace/name}. */
    public boolean isCalled(String typed) {
        return typed.equals(name)
                || typed.equalsIgnoreCase(kind.name() + "/" + name)
                || typed.equalsIgnoreCase(toString());
    }

    @Override
    public int compareTo(ObjectId other) {
        return key().compareTo(other.key());
    }

    @Override
    public String toString() {
        return kind.name() + "/" + (namespace.isEmpty() ? "" : namespace + "/") + name;
    }
}
