package dev.stowage.read;

import dev.stowage.manifest.Json;
import dev.stowage.unit.Setting;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** The values given for a chart. */
public record Values(ObjectNode merged, List<Setting> settings) {

    public static Values none() {
        return new Values(Json.object(), List.of());
    }

    public boolean isEmpty() {
        return merged.isEmpty() && settings.isEmpty();
    }
}
