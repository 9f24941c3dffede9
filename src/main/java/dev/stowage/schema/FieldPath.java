package dev.stowage.schema;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a value is in an object, such as {@code spec.rules[2].host}.
 *
 * @param index -1 for a field
 */
public record FieldPath(@Nullable FieldPath parent, String key, int index) {
    public static final FieldPath ROOT = new FieldPath(null, "", -1);

    public FieldPath field(String name) {
        return new FieldPath(this, name, -1);
    }

    public FieldPath item(int position) {
        return new FieldPath(this, "", position);
    }

    public boolean isItem() {
        return index >= 0;
    }

    /** Each path on the way down, ending with this one. */
    public List<FieldPath> steps() {
        List<FieldPath> steps = parent == null ? new ArrayList<>() : parent.steps();
        if (parent != null) {
            steps.add(this);
        }
        return steps;
    }

    public int depth() {
        return parent == null ? 0 : parent.depth() + 1;
    }

    /** The top-level field that this path is in; empty for the root. */
    public String section() {
        return parent == null || parent.parent == null ? key : parent.section();
    }

    @Override
    public String toString() {
        if (parent == null) {
            return "(root)";
        }
        return parent.parent == null ? key : parent + (isItem() ? "[" + index + "]" : "." + key);
    }
}
