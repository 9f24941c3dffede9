package dev.stowage.read.kluctl;

import dev.stowage.read.Fields;
import java.nio.file.Path;

/**
 * One entry of a {@code deployments} list that is not an include.
 *
 * @param scope with the item's own variables and tags, and its folder if it has one
 */
record Item(Fields settings, Scope scope) {
    boolean hasFolder() {
        return settings.get("path").isPresent();
    }

    boolean is(String flag) {
        return settings.get(flag).flag(false);
    }

    /** Its folder within its repository. */
    Path relativeFolder() {
        return scope.root().relativize(scope.folder());
    }
}
