package dev.stowage.plan;

import static java.util.Objects.requireNonNull;

import dev.stowage.manifest.Hook;
import dev.stowage.manifest.Manifest;
import dev.stowage.render.Rendered;
import dev.stowage.state.UnitRecord;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What a run does to one unit.
 *
 * @param revision its number after the run
 * @param hooks those that this operation may run
 * @param updatesRecord whether its record is written
 */
public record UnitPlan(
        Rendered rendered,
        Operation operation,
        int revision,
        UnitRecord.Placement placement,
        List<Change> changes,
        List<Manifest> hooks,
        boolean updatesRecord) {
    public enum Operation {
        /** No new revision. Objects that have drifted are still repaired. */
        NONE,
        INSTALL,
        UPGRADE,
        ROLLBACK,
        /** A Helm release gets a record, at the revision it has. */
        TAKE_OVER,
        DELETE,
        /** The record goes; the objects stay. */
        FORGET;

        public Optional<Hook.Event> before() {
            return event("PRE_");
        }

        public Optional<Hook.Event> after() {
            return event("POST_");
        }

        public boolean makesRevision() {
            return this != NONE && !removesUnit();
        }

        public boolean removesUnit() {
            return this == DELETE || this == FORGET;
        }

        private Optional<Hook.Event> event(String prefix) {
            return Arrays.stream(Hook.Event.values())
                    .filter(event -> event.name().equals(prefix + name()))
                    .findFirst();
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    public Unit unit() {
        return rendered.unit();
    }

    public UnitId id() {
        return unit().id();
    }

    public <C extends Change> List<C> all(Class<C> type) {
        return changes.stream().filter(type::isInstance).map(type::cast).toList();
    }

    public List<Change.Write> writes() {
        return all(Change.Write.class);
    }

    public List<Change.Prune> prunes() {
        return all(Change.Prune.class);
    }

    /** The hooks of one event, in the order they run. */
    public List<Manifest> hooksOf(Optional<Hook.Event> event) {
        return hooks.stream()
                .filter(hook -> event.filter(requireNonNull(hook.hints().hook()).events()::contains)
                        .isPresent())
                .sorted(Comparator.comparingInt((Manifest hook) ->
                                requireNonNull(hook.hints().hook()).weight())
                        .thenComparing(Manifest::name))
                .toList();
    }

    /** Whether the user would see a difference. */
    public boolean changesAnything() {
        return operation != Operation.NONE || !writes().isEmpty() || !prunes().isEmpty();
    }

    public boolean writesAnything() {
        return updatesRecord || changesAnything();
    }
}
