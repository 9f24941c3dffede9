package dev.stowage.check;

import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.render.Item;
import dev.stowage.render.Rendered;
import dev.stowage.schema.CrdDiff;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a chart's {@code crds/} has changed since {@code --from}. */
final class CrdsFolder {
    /** An object of {@code crds/} that is new, or differs from {@code before} outside its metadata. */
    record Difference(Manifest now, @Nullable Manifest before) {
        /** One line that says what an upgrade which skips it would miss. */
        String describe() {
            if (before == null) {
                return now.id() + " is new";
            }
            List<String> lines = now.isCrd()
                    ? CrdDiff.between(new Crd(before.body()), new Crd(now.body()))
                            .lines()
                    : List.of();
            return now.id() + " changes"
                    + (lines.isEmpty() ? "" : ": " + lines.getFirst().replaceAll(" +", " "))
                    + (lines.size() > 1 ? ", and " + (lines.size() - 1) + " more" : "");
        }
    }

    private CrdsFolder() {}

    /** Empty for a unit that is new, since an install takes all of {@code crds/}. */
    static List<Difference> differences(Repository repository, Rendered unit) {
        if (repository.before(unit).isEmpty() || itemsOf(unit).findAny().isEmpty()) {
            return List.of();
        }
        Map<ObjectId, Item> before = Stream.concat(repository.before(unit).stream(), repository.earlier().stream())
                .flatMap(old -> old.items().stream())
                .collect(Collectors.toMap(Item::id, item -> item, (own, _) -> own));
        return itemsOf(unit)
                .map(item -> {
                    Item old = before.get(item.id());
                    return new Difference(item.manifest(), old == null ? null : old.manifest());
                })
                .filter(pair -> pair.before() == null || !isSame(pair.before(), pair.now()))
                .toList();
    }

    private static Stream<Item> itemsOf(Rendered unit) {
        return unit.items().stream().filter(item -> item.has(Hints.Flag.IN_CRDS_FOLDER));
    }

    private static boolean isSame(Manifest before, Manifest now) {
        return now.isCrd()
                ? CrdDiff.between(new Crd(before.body()), new Crd(now.body()))
                        .changes()
                        .isEmpty()
                : before.editMetadata(metadata -> metadata.removeAll())
                        .body()
                        .equals(now.editMetadata(metadata -> metadata.removeAll())
                                .body());
    }
}
