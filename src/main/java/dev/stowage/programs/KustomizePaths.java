package dev.stowage.programs;

import dev.stowage.manifest.Json;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The fields through which kustomize reads a file or a URL. */
final class KustomizePaths {

    enum Use {
        /** A file of objects, or a folder with a kustomization. */
        RESOURCE,
        /** Like a resource, or inline; its objects configure generators and transformers, and may name files in turn. */
        PLUGIN,
        YAML,
        YAML_OR_INLINE,
        /** {@code path} or {@code key=path}, taken byte for byte. */
        DATA,
        ENV,
        SECRET_DATA,
        SECRET_ENV
    }

    private static final Map<String, Use> OF_KUSTOMIZATION = Map.ofEntries(
            Map.entry("resources", Use.RESOURCE),
            Map.entry("bases", Use.RESOURCE),
            Map.entry("components", Use.RESOURCE),
            Map.entry("generators", Use.PLUGIN),
            Map.entry("transformers", Use.PLUGIN),
            Map.entry("validators", Use.PLUGIN),
            Map.entry("crds", Use.YAML),
            Map.entry("configurations", Use.YAML),
            Map.entry("openapi.path", Use.YAML),
            Map.entry("patches.path", Use.YAML),
            Map.entry("patchesJson6902.path", Use.YAML),
            Map.entry("patchesStrategicMerge", Use.YAML_OR_INLINE),
            Map.entry("replacements.path", Use.YAML),
            Map.entry("configMapGenerator.files", Use.DATA),
            Map.entry("configMapGenerator.envs", Use.ENV),
            Map.entry("configMapGenerator.env", Use.ENV),
            Map.entry("secretGenerator.files", Use.SECRET_DATA),
            Map.entry("secretGenerator.envs", Use.SECRET_ENV),
            Map.entry("secretGenerator.env", Use.SECRET_ENV));

    private KustomizePaths() {}

    /** Replaces each path in a kustomization by those that the function gives for it. */
    static void rewrite(ObjectNode kustomization, BiFunction<Use, String, List<String>> replace) {
        rewrite(kustomization, OF_KUSTOMIZATION, replace);
    }

    /** The same, for the configuration of one of kustomize's built-in plugins. */
    static void rewritePlugin(ObjectNode plugin, BiFunction<Use, String, List<String>> replace) {
        boolean secret = Json.text(plugin, "kind").equals("SecretGenerator");
        Map<String, Use> fields = Map.of(
                "path", Use.YAML,
                "paths", Use.YAML_OR_INLINE,
                "targetFilePath", Use.YAML,
                "replacements.path", Use.YAML,
                "files", secret ? Use.SECRET_DATA : Use.DATA,
                "envs", secret ? Use.SECRET_ENV : Use.ENV,
                "env", secret ? Use.SECRET_ENV : Use.ENV);
        rewrite(plugin, fields, replace);
    }

    private static void rewrite(
            ObjectNode root, Map<String, Use> fields, BiFunction<Use, String, List<String>> replace) {
        fields.keySet().stream().sorted().forEach(field -> {
            Use use = fields.getOrDefault(field, Use.YAML);
            rewrite(root, List.of(field.split("\\.", -1)), path -> replace.apply(use, path));
        });
    }

    /** Go's decoder ignores the case of keys, so this must too. */
    private static void rewrite(JsonNode node, List<String> field, Function<String, List<String>> replace) {
        if (node.isArray()) {
            node.forEach(item -> rewrite(item, field, replace));
        }
        for (Map.Entry<String, JsonNode> entry : node.properties()) {
            if (!entry.getKey().equalsIgnoreCase(field.getFirst())) {
                continue;
            }
            JsonNode value = entry.getValue();
            if (field.size() > 1) {
                rewrite(value, field.subList(1, field.size()), replace);
            } else if (value instanceof ArrayNode list) {
                List<String> paths = Json.texts(list).stream()
                        .filter(path -> !path.isEmpty())
                        .flatMap(path -> replace.apply(path).stream())
                        .toList();
                list.removeAll().addAll(Json.array(paths));
            } else if (!Json.text(value).isEmpty()) {
                entry.setValue(Json.object().stringNode(String.join("", replace.apply(Json.text(value)))));
            }
        }
    }
}
