package dev.stowage.plan;

import dev.stowage.manifest.ObjectId;
import dev.stowage.render.Item;
import dev.stowage.render.Rendered;
import dev.stowage.render.Scopes;
import dev.stowage.state.Entry;
import dev.stowage.state.Past;
import dev.stowage.unit.Options;
import dev.stowage.unit.Unit;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One unit that the run acts on, and what it had before.
 *
 * @param recorded its objects according to its record and, if Helm wrote last, to Helm's
 */
record Subject(Rendered rendered, UnitPlan.Operation operation, Map<ObjectId, Entry> recorded) {
    static Subject of(Rendered rendered, UnitPlan.Operation operation, Scopes scopes) {
        Map<ObjectId, Entry> recorded = new LinkedHashMap<>();
        Past past = rendered.past();
        if (past.isHelms()) {
            past.helmsOwn().get().stream()
                    .flatMap(revision -> revision.objects().stream())
                    .filter(object -> !object.isHook())
                    .map(object -> scopes.place(object, rendered.unit().namespace()))
                    .forEach(object -> recorded.put(
                            object.id(),
                            new Entry(
                                    object.id(),
                                    object.apiVersion(),
                                    Entry.Role.OWNED,
                                    object.hints().flags(),
                                    "",
                                    "",
                                    "",
                                    "")));
        }
        for (Entry entry : past.entries()) {
            ObjectId id = scopes.place(entry.id());
            recorded.putIfAbsent(id, id.equals(entry.id()) ? entry : entry.at(id));
        }
        return new Subject(rendered, operation, recorded);
    }

    Unit unit() {
        return rendered.unit();
    }

    /** Objects that are now read as definitions stay live: deleting one would make its controller delete the rest. */
    List<Entry> leaving(Owners owners) {
        Set<ObjectId> present = rendered.items().stream().map(Item::id).collect(Collectors.toCollection(HashSet::new));
        present.addAll(rendered.definitions());
        return operation == UnitPlan.Operation.FORGET
                ? List.of()
                : recorded.values().stream()
                        .filter(entry -> !present.contains(entry.id()) && !owners.isDefined(entry.id()))
                        .toList();
    }

    Stream<Survey.Wanted> wanted(Owners owners, Options options) {
        Stream<Survey.Wanted> present = rendered.items().stream()
                .filter(item -> options.crds().takes(item.id(), item.flags()))
                .map(item -> new Survey.Wanted(
                        unit(),
                        item.id(),
                        item.apiVersion(),
                        rendered.past().record() != null && recorded.containsKey(item.id())));
        return Stream.concat(
                present,
                leaving(owners).stream()
                        .map(entry -> new Survey.Wanted(
                                unit(),
                                entry.id(),
                                entry.apiVersion(),
                                !entry.uid().isEmpty())));
    }
}
