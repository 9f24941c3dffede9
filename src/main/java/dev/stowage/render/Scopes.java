package dev.stowage.render;

import dev.stowage.cluster.Apis;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import java.util.Optional;

/**
 * Gives each object its final namespace.
 *
 * @param guess whether a kind that nothing defines yet is taken to be namespaced; if not, its objects stay as written
 */
public record Scopes(Apis apis, boolean guess) {
    public Manifest place(Manifest object, String defaultNamespace) {
        Optional<Boolean> namespaced = isNamespaced(object.kind());
        if (namespaced.isEmpty() && !guess) {
            return object;
        }
        return object.inNamespace(
                !namespaced.orElse(true) ? "" : object.namespace().isEmpty() ? defaultNamespace : object.namespace());
    }

    /** Corrects an id that was recorded before its kind existed. */
    public ObjectId place(ObjectId id) {
        return id.namespace().isEmpty() || isNamespaced(id.kind()).orElse(true)
                ? id
                : new ObjectId(id.kind(), "", id.name());
    }

    private Optional<Boolean> isNamespaced(Kind kind) {
        return apis.find(kind).map(Resource::namespaced).or(() -> BuiltIn.isNamespaced(kind));
    }
}
