package dev.stowage.read.terraform;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.read.Input;
import dev.stowage.read.ReadContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * A plan or a state, reduced to its releases.
 *
 * @param configuration what was written, which only a plan has
 */
record Snapshot(Origin origin, List<Release> releases, JsonNode configuration) {
    private static final String SHOW = "Give the output of terraform show -json";

    /** An empty state is shown as its format version alone. A state file is recognised only to be explained. */
    static boolean isOne(JsonNode root) {
        return !root.has("kind") && (root.has("format_version") || root.has("terraform_version"));
    }

    static Snapshot read(Input input) {
        Origin origin = input.origin();
        if (Input.isZip(input.path())) {
            throw new StowageException(
                    origin, "this is a zip archive, such as a saved Terraform plan", SHOW + " " + origin + ".");
        }
        JsonNode root = input.documents().get().getFirst().value();
        String format = Json.text(root, "format_version");
        if (format.isEmpty()) {
            throw new StowageException(origin, "this is Terraform's own file, whose format is private", SHOW + ".");
        }
        if (!format.matches("[01]\\..*")) {
            throw new StowageException(
                    origin, "format_version " + format + " is not supported", "Stowage reads 0.x and 1.x.");
        }
        if (Json.isTrue(root, "errored")) {
            throw new StowageException(
                    origin, "the plan failed, so it may lack releases", "Fix what terraform plan reports.");
        }
        Map<String, JsonNode> changes = new HashMap<>();
        for (JsonNode change : Json.items(root, "resource_changes")) {
            if (!change.has("deposed")) {
                changes.put(Json.text(change, "address"), change.path("change"));
            }
        }
        JsonNode configuration = root.path("configuration");
        List<Release> releases = resources(
                        Json.at(root, root.has("planned_values") ? "planned_values" : "values", "root_module"))
                .filter(resource -> Json.text(resource, "type").equals("helm_release")
                        && !Json.text(resource, "mode").equals("data")
                        && !resource.has("deposed_key"))
                .map(resource -> new Release(
                        origin,
                        resource,
                        changes.getOrDefault(Json.text(resource, "address"), Json.object()),
                        written(configuration.path("root_module"), Ordering.block(Json.text(resource, "address")))))
                .toList();
        return new Snapshot(origin, releases, configuration);
    }

    /** The releases of one provider configuration, since each may lead to another cluster. Aims the run at its context. */
    List<Release> ofOneCluster(ReadContext context) {
        Map<String, List<Release>> byProvider = releases.stream()
                .collect(Collectors.groupingBy(
                        release -> inherited(release.provider()), TreeMap::new, Collectors.toList()));
        boolean chosen = byProvider.containsKey(context.variant());
        String known = String.join(", ", byProvider.keySet());
        if (!chosen && !context.variant().isEmpty() && !releases.isEmpty()) {
            throw new StowageException(
                    origin,
                    "no release uses a provider named " + context.variant(),
                    known.isEmpty()
                            ? "Only a plan names its providers. Remove --target."
                            : "The providers are " + known + ".");
        }
        if (!chosen && byProvider.size() > 1) {
            throw new StowageException(
                    origin,
                    "the releases use several providers, which may lead to different clusters: " + known,
                    "Choose one with --target.");
        }
        String provider = chosen ? context.variant() : known;
        // The provider's version 2 has a block here, and version 3 an attribute.
        JsonNode cluster = Json.at(configuration, "provider_config", provider, "expressions", "kubernetes");
        String kubeContext = Json.textOr(
                Json.text(cluster.path(0), "config_context", "constant_value"),
                cluster,
                "constant_value",
                "config_context");
        if (!kubeContext.isEmpty()) {
            context.target().requireContext(kubeContext);
        }
        return byProvider.getOrDefault(provider, List.of());
    }

    /** A module that only requires a provider is listed with a configuration of its own, but uses its parent's. */
    private String inherited(String provider) {
        JsonNode listed = Json.at(configuration, "provider_config", provider);
        if (!provider.contains(":")
                || listed.has("alias")
                || !listed.path("expressions").isEmpty()) {
            return provider;
        }
        return inherited(provider.replaceFirst("\\.?(module\\.)?[^.:]*:", ":").replaceFirst("^:", ""));
    }

    private static Stream<JsonNode> resources(JsonNode module) {
        return Stream.concat(
                Json.items(module, "resources").stream(),
                Json.items(module, "child_modules").stream().flatMap(Snapshot::resources));
    }

    private static JsonNode written(JsonNode module, String block) {
        String[] steps = block.split("\\.", 3);
        if (steps.length == 3 && steps[0].equals("module")) {
            return written(Json.at(module, "module_calls", steps[1], "module"), steps[2]);
        }
        return Json.items(module, "resources").stream()
                .filter(resource -> Json.text(resource, "address").equals(block))
                .findFirst()
                .orElse(Json.object());
    }
}
