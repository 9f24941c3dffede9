package dev.stowage.read.gitops;

import dev.stowage.manifest.Json;
import dev.stowage.read.Fields;
import dev.stowage.source.Checkout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The edits that both tools make to a kustomization file before they build it. */
public final class KustomizationEdits {
    private KustomizationEdits() {}

    /** The list under a key, created if absent. */
    public static ArrayNode list(ObjectNode file, String key) {
        return file.get(key) instanceof ArrayNode list ? list : file.putArray(key);
    }

    public static void append(ObjectNode file, String key, List<Fields> entries) {
        entries.forEach(entry -> list(file, key).add(entry.value().deepCopy()));
    }

    /** The list's entry with this name, added if absent. */
    public static ObjectNode named(ObjectNode file, String key, String name) {
        for (JsonNode entry : list(file, key)) {
            if (entry instanceof ObjectNode map && Json.text(map, "name").equals(name)) {
                return map;
            }
        }
        return list(file, key).addObject().put("name", name);
    }

    /** Takes the map that holds {@code components} and {@code ignoreMissingComponents}. */
    public static void addComponents(ObjectNode file, Fields settings, Checkout checkout, Path folder) {
        for (Fields component : settings.get("components").items()) {
            boolean skipped = settings.get("ignoreMissingComponents").flag(false)
                    && !Files.exists(Folders.resolve(checkout, folder, component.text(), component));
            if (!skipped && !Json.texts(file, "components").contains(component.text())) {
                list(file, "components").add(component.text());
            }
        }
    }
}
