package dev.stowage.state;

import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * What one revision of a unit rendered to: enough to repair it, to go back to it and to run its hooks.
 *
 * @param objects hooks and definitions too, but no CRDs, which never go back
 */
public record Revision(List<Manifest> objects, @Nullable Chart chart) {

    /** The chart of a Helm release: its metadata, the user's values and its notes. */
    public record Chart(ObjectNode metadata, ObjectNode values, String notes) {
        public Chart withNotes(String other) {
            return new Chart(metadata, values, other);
        }

        public boolean hasSameInputs(Chart other) {
            return nameAndVersion().equals(other.nameAndVersion())
                    && Digest.of(values).equals(Digest.of(other.values));
        }

        public String nameAndVersion() {
            return Json.text(metadata, "name") + "-" + Json.text(metadata, "version");
        }
    }
}
