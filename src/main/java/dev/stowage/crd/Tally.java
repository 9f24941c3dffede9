package dev.stowage.crd;

import dev.stowage.manifest.ObjectId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Counts the objects that share one fault, and keeps the details of the first few. */
final class Tally {
    private final Set<String> seen = new HashSet<>();
    private final List<String> examples = new ArrayList<>();

    synchronized void add(ObjectId id, List<String> details) {
        if (seen.add(id.namespace() + "/" + id.name()) && examples.size() < Lines.SHOWN) {
            examples.add(details.isEmpty() ? id.toString() : id + ": " + String.join("; ", Lines.first(details)));
        }
    }

    synchronized boolean has(ObjectId id) {
        return seen.contains(id.namespace() + "/" + id.name());
    }

    synchronized boolean hasAll(Tally other) {
        return seen.containsAll(other.seen);
    }

    synchronized int count() {
        return seen.size();
    }

    synchronized List<String> evidence() {
        return Lines.first(examples, seen.size());
    }
}
