package dev.stowage.plan;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Resource;
import dev.stowage.crd.CrdChange;
import dev.stowage.crd.Narrowing;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.render.Item;
import dev.stowage.state.Entry;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a run does about one object of one unit. */
public sealed interface Change {
    /** The object's line in the unit's record, as it stands until the change is made. */
    Entry entry();

    default ObjectId id() {
        return entry().id();
    }

    enum Action {
        CREATE,
        UPDATE,
        /** Only gains the marks of its unit. */
        ADOPT,
        /** Is deleted and created again, because a field that cannot change does. */
        RECREATE
    }

    /**
     * A server-side apply.
     *
     * @param manifest as it is sent, with its marks
     * @param live null if it does not exist yet
     * @param after what the server would store, as far as can be known beforehand
     * @param rejection what the server said to a dry run
     * @param crd the steps by which a live CRD changes
     */
    record Write(
            Entry entry,
            Action action,
            Manifest manifest,
            String manager,
            @Nullable ObjectNode live,
            JsonNode after,
            @Nullable ApiException rejection,
            @Nullable CrdChange crd)
            implements Change {
        public @Nullable Narrowing narrowing() {
            return crd == null ? null : crd.last();
        }
    }

    /** Needs no write; or is another unit's to write, if its entry is shared. */
    record Unchanged(Entry entry, Item item) implements Change {}

    /** A deletion; {@code metadata} is the live object's. */
    record Prune(Entry entry, Resource resource, JsonNode metadata) implements Change {}

    /** Has left the source but stays in the cluster; the reason follows "kept:". */
    record Keep(Entry entry, String reason) implements Change {}
}
