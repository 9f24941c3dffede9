package dev.stowage.render;

import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Lazy;
import dev.stowage.state.Entry;
import dev.stowage.state.UnitRecord;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A unit's items as its record lists them. Bodies come from the stored revision; CRDs, which it lacks, from a render. */
final class RecordedItems {
    private final UnitRecord record;
    private final Scopes scopes;
    private final Lazy<Map<ObjectId, Manifest>> stored;
    private final Lazy<Map<ObjectId, Manifest>> rendered;

    RecordedItems(
            UnitRecord record, Scopes scopes, Supplier<List<Manifest>> stored, Supplier<List<Manifest>> rendered) {
        this.record = record;
        this.scopes = scopes;
        this.stored = new Lazy<>(() -> byId(stored.get()));
        this.rendered = new Lazy<>(() -> byId(rendered.get()));
    }

    List<Item> list() {
        return record.entries().stream()
                .filter(Entry::isInSource)
                .map(entry -> {
                    ObjectId id = scopes.place(entry.id());
                    return new Item(id, entry.apiVersion(), entry.flags(), entry.hash(), () -> body(id));
                })
                .toList();
    }

    private Manifest body(ObjectId id) {
        Manifest object = (id.kind().equals(Kind.CRD) ? rendered : stored).get().get(id);
        if (object == null) {
            throw new StowageException(
                    "the record of " + record.id() + " lists " + id + ", which its source no longer gives",
                    "Run 'stowage forget " + record.id() + "', then apply again.");
        }
        return object;
    }

    private Map<ObjectId, Manifest> byId(List<Manifest> objects) {
        return objects.stream()
                .filter(object -> !object.isHook())
                .map(object -> scopes.place(object, record.placement().namespace()))
                .collect(Collectors.toMap(Manifest::id, object -> object, (_, later) -> later));
    }
}
