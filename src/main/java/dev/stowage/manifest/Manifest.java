package dev.stowage.manifest;

import java.util.function.Consumer;
import tools.jackson.databind.node.ObjectNode;

/** One object as the source defines it. The body is shared between threads: change it only through the methods here. */
public record Manifest(ObjectNode body, Origin origin, Hints hints) {

    public Manifest(ObjectNode body, Origin origin) {
        this(body, origin, Hints.NONE);
    }

    public ObjectId id() {
        return ObjectId.of(body);
    }

    public Kind kind() {
        return Kind.of(apiVersion(), Json.text(body, "kind"));
    }

    public String apiVersion() {
        return Json.text(body, "apiVersion");
    }

    public String version() {
        return apiVersion().substring(apiVersion().lastIndexOf('/') + 1);
    }

    public String name() {
        return Json.text(body, "metadata", "name");
    }

    public String namespace() {
        return Json.text(body, "metadata", "namespace");
    }

    /** Empty if absent. */
    public String annotation(String key) {
        return Json.text(body, "metadata", "annotations", key);
    }

    /** Empty if absent. */
    public String label(String key) {
        return Json.text(body, "metadata", "labels", key);
    }

    public boolean isCrd() {
        return kind().equals(Kind.CRD);
    }

    public boolean isHook() {
        return hints.hook() != null;
    }

    public boolean has(Hints.Flag flag) {
        return hints.has(flag);
    }

    public Manifest with(Hints other) {
        return new Manifest(body, origin, other);
    }

    public Manifest with(Hints.Flag flag) {
        return with(hints.with(flag));
    }

    public Manifest withBody(ObjectNode other) {
        return new Manifest(other, origin, hints);
    }

    /** A copy with the edit made. */
    public Manifest edit(Consumer<ObjectNode> edit) {
        ObjectNode copy = body.deepCopy();
        edit.accept(copy);
        return withBody(copy);
    }

    /** Like {@link #edit}, but copies only the metadata, which matters for a large CRD. */
    public Manifest editMetadata(Consumer<ObjectNode> edit) {
        ObjectNode copy = Json.object().setAll(body);
        ObjectNode metadata = body.get("metadata") instanceof ObjectNode old ? old.deepCopy() : Json.object();
        edit.accept(metadata);
        return withBody(copy.set("metadata", metadata));
    }

    /** A copy in another namespace, or in none if it is empty. */
    public Manifest inNamespace(String other) {
        if (other.equals(namespace())) {
            return this;
        }
        return editMetadata(metadata -> {
            if (other.isEmpty()) {
                metadata.remove("namespace");
            } else {
                metadata.put("namespace", other);
            }
        });
    }
}
