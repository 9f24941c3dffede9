package dev.stowage.render;

import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import java.util.Set;
import java.util.function.Supplier;

/**
 * One object that a unit keeps in the cluster. Its body is loaded only if it has to be written or judged.
 *
 * @param hash of the body as the source gave it
 */
public record Item(ObjectId id, String apiVersion, Set<Hints.Flag> flags, String hash, Supplier<Manifest> source) {
    public static Item of(Manifest manifest, String hash) {
        return new Item(manifest.id(), manifest.apiVersion(), manifest.hints().flags(), hash, () -> manifest);
    }

    public Manifest manifest() {
        return source.get();
    }

    public boolean has(Hints.Flag flag) {
        return flags.contains(flag);
    }

    public boolean isCrd() {
        return id.kind().equals(Kind.CRD);
    }

    public String version() {
        return apiVersion.substring(apiVersion.lastIndexOf('/') + 1);
    }
}
