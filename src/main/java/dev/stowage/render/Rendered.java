package dev.stowage.render;

import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.state.Past;
import dev.stowage.state.Revision;
import dev.stowage.state.UnitRecord;
import dev.stowage.unit.Unit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * One unit and its objects, each in its final namespace.
 *
 * @param definitions objects that were read as further units
 * @param revision its objects, hooks and definitions, and its chart; fetched on first use if nothing was rendered
 */
public record Rendered(
        Unit unit,
        Past past,
        Novelty novelty,
        UnitRecord.Inputs inputs,
        List<Item> items,
        List<ObjectId> definitions,
        Supplier<Revision> revision,
        Repeat repeat) {
    /** How it compares with the unit's latest revision. */
    public enum Novelty {
        /** Its inputs are as recorded, so no chart was run. */
        RECORDED,
        /** It was rendered, to the same result. */
        SAME,
        NEW
    }

    /** What can be learned by rendering the unit's charts once more. */
    public interface Repeat {
        Repeat NONE = new Repeat() {};

        /** JSON pointers to the values of this object that differ at every render. */
        default Set<String> randomFields(ObjectId id) {
            return Set.of();
        }

        /** What the charts look up, as it is after the run's writes; or as before, if they would now render otherwise. */
        default Map<String, String> settledLookups() {
            return Map.of();
        }
    }

    /** A unit that is to have no objects. */
    public static Rendered empty(Unit unit, Past past) {
        Supplier<Revision> last = () -> past.stored().get().orElse(new Revision(List.of(), null));
        return new Rendered(
                unit, past, Novelty.NEW, UnitRecord.Inputs.UNKNOWN, List.of(), List.of(), last, Repeat.NONE);
    }

    public List<Manifest> hooks() {
        return revision.get().objects().stream().filter(Manifest::isHook).toList();
    }

    public Rendered withItems(List<Item> other) {
        return new Rendered(unit, past, novelty, inputs, other, definitions, revision, repeat);
    }
}
