package dev.stowage.schema;

import static dev.stowage.schema.Change.Effect.COSMETIC;
import static dev.stowage.schema.Change.Effect.NARROWING;
import static dev.stowage.schema.Change.Effect.WIDENING;

import dev.stowage.manifest.Json;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the structure of two schemas at every depth. What cannot be shown to widen counts as narrowing. */
public final class SchemaDiff {
    private final String version;
    private final List<Change> changes = new ArrayList<>();
    private int reworded;

    private SchemaDiff(String version) {
        this.version = version;
    }

    public static List<Change> between(Schema old, Schema now, String version) {
        SchemaDiff diff = new SchemaDiff(version);
        diff.compare(old, now, "", false);
        if (diff.reworded > 0) {
            String what = diff.reworded + (diff.reworded == 1 ? " description" : " descriptions") + " changed";
            diff.changes.add(new Change(COSMETIC, version, "", what, false));
        }
        return diff.changes;
    }

    /** Whether no object of the other schema can lose a value to this one's pruning. */
    public static boolean keepsAll(Schema keeper, Schema other) {
        return between(other, keeper, "").stream().noneMatch(change -> change.narrows() && change.ofFields());
    }

    /** @param watched a constraint further up looks at which fields are set, so that a new default can break it */
    private void compare(Schema old, Schema now, String path, boolean watched) {
        if (old.json().equals(now.json()) && old.preserves() == now.preserves()) {
            return;
        }
        if (Stream.of("description", "title", "example", "externalDocs")
                .anyMatch(key -> !old.json().path(key).equals(now.json().path(key)))) {
            reworded++;
        }
        if (!old.type().equals(now.type())) {
            boolean holdsFields = old.preserves() || Set.of("object", "array").contains(old.type());
            boolean widens = Values.fits(old.type(), now.type()) && (!holdsFields || now.preserves());
            add(widens ? WIDENING : NARROWING, path, "type " + name(old) + " -> " + name(now), holdsFields);
            if (!widens) {
                return;
            }
        }
        KeywordDiff.compare(old, now, watched, (effect, what) -> add(effect, path, what, false));
        if (old.preserves() != now.preserves()) {
            String what = now.preserves() ? "unknown fields are kept" : "unknown fields are dropped";
            add(now.preserves() ? WIDENING : NARROWING, path, what, true);
        }
        if (old.isResource() != now.isResource()) {
            add(NARROWING, path, (now.isResource() ? "now" : "no longer") + " an embedded resource", true);
        }
        compareChildren(old, now, path, watched || looksAtFields(now));
    }

    private void compareChildren(Schema old, Schema now, String path, boolean watched) {
        String prefix = path.isEmpty() ? "" : path + ".";
        Set<String> names = new LinkedHashSet<>(old.propertyNames());
        names.addAll(now.propertyNames());
        for (String name : names) {
            if (old.isImplicit(name) && now.isImplicit(name)) {
                compareImplicit(old.child(name), now.child(name), prefix + name);
            } else {
                compareChild(old, old.child(name), now, now.child(name), prefix + name, watched);
            }
        }
        compareChild(old, old.mapValues(), now, now.mapValues(), prefix + "*", watched);
        compareChild(old, old.items(), now, now.items(), path + "[]", watched);
    }

    private void compareChild(
            Schema oldParent, @Nullable Schema old, Schema parent, @Nullable Schema now, String path, boolean watched) {
        if (old != null && now != null) {
            compare(old, now, path, watched);
        } else if (old != null) {
            add(
                    parent.preserves() ? WIDENING : NARROWING,
                    path,
                    parent.preserves() ? "now free-form" : "removed",
                    true);
        } else if (now != null && oldParent.preserves()) {
            add(NARROWING, path, "declared, where anything was kept", !keepsAll(now, Schema.ANY));
        } else if (now != null) {
            boolean risky = watched && now.json().hasNonNull("default");
            add(WIDENING, path, "added", true);
            if (risky) {
                add(NARROWING, path, "has a default, which a constraint above it sees", false);
            }
        }
    }

    /** These fields are kept whether they are declared or not, so only their constraints count. */
    private void compareImplicit(@Nullable Schema old, @Nullable Schema now, String path) {
        if (now == null) {
            return;
        }
        Schema before = old == null ? Schema.nested(Json.object().put("type", now.type())) : old;
        KeywordDiff.compare(before, now, false, (effect, what) -> add(effect, path, what, false));
        now.propertyNames().forEach(name -> compareImplicit(before.child(name), now.child(name), path + "." + name));
    }

    private static boolean looksAtFields(Schema schema) {
        return Stream.concat(Schema.JUNCTORS.stream(), Stream.of(Schema.RULES, "maxProperties", "enum"))
                .anyMatch(schema.json()::has);
    }

    private static String name(Schema schema) {
        return schema.type().isEmpty() ? "any" : schema.type();
    }

    private void add(Change.Effect effect, String path, String what, boolean ofFields) {
        changes.add(new Change(effect, version, path.isEmpty() ? FieldPath.ROOT.toString() : path, what, ofFields));
    }
}
