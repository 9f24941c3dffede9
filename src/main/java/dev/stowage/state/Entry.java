package dev.stowage.state;

import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.ObjectId;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/**
 * One object in a unit's record.
 *
 * @param hash of the object as the source defined it
 * @param uid empty until it has been written
 * @param version its resource version after the write; empty while a write is pending
 * @param mark its {@link Stamp#mark} after the write; empty while a write is pending
 */
public record Entry(
        ObjectId id,
        String apiVersion,
        Role role,
        Set<Hints.Flag> flags,
        String hash,
        String uid,
        String version,
        String mark) {

    public enum Role {
        /** The unit applies it. */
        OWNED,
        /** The unit defines it, but another's copy is the one applied. */
        SHARED,
        /** It has left the source and is yet to be pruned. */
        LEAVING,
        /** It has left the source and was kept. */
        KEPT
    }

    public boolean isInSource() {
        return role == Role.OWNED || role == Role.SHARED;
    }

    /** Whether the live object is as it was after the write. */
    public boolean matches(JsonNode metadata) {
        return !mark.isEmpty()
                && uid.equals(Json.text(metadata, "uid"))
                && !metadata.has("deletionTimestamp")
                && (version.equals(Json.text(metadata, "resourceVersion")) || mark.equals(Stamp.mark(metadata)));
    }

    public Entry seenAs(JsonNode metadata) {
        return new Entry(
                id,
                apiVersion,
                role,
                flags,
                hash,
                Json.text(metadata, "uid"),
                Json.text(metadata, "resourceVersion"),
                Stamp.mark(metadata));
    }

    public Entry as(Role other) {
        return new Entry(id, apiVersion, other, flags, hash, uid, version, mark);
    }

    /** The entry of a live object that is about to be written or deleted. */
    public Entry pending(JsonNode metadata) {
        return new Entry(id, apiVersion, role, flags, hash, Json.text(metadata, "uid"), "", "");
    }

    public Entry with(Set<Hints.Flag> other) {
        return new Entry(id, apiVersion, role, other, hash, uid, version, mark);
    }

    public Entry at(ObjectId other) {
        return new Entry(other, apiVersion, role, flags, hash, uid, version, mark);
    }
}
