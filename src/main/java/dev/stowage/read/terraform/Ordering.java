package dev.stowage.read.terraform;

import dev.stowage.manifest.Json;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Which releases Terraform would apply before which. A state lists that; in a plan it is spread over the references. */
final class Ordering {
    private static final Pattern INSTANCE_KEY = Pattern.compile("\\[(?:\\d++|\"(?:[^\"\\\\]++|\\\\.)*+\")]");

    /** From a resource, module, variable or output to those it needs. */
    private final Map<String, Set<String>> needs = new HashMap<>();

    private final Map<String, List<Release>> byBlock;

    Ordering(JsonNode configuration, List<Release> releases) {
        byBlock = releases.stream().collect(Collectors.groupingBy(release -> block(release.address())));
        learn(configuration.path("root_module"), "");
    }

    /** An address without its {@code count} and {@code for_each} keys. Terraform orders blocks, not instances. */
    static String block(String address) {
        return INSTANCE_KEY.matcher(address).replaceAll("");
    }

    List<Release> before(Release release) {
        String own = block(release.address());
        Set<String> reached = new LinkedHashSet<>();
        Deque<String> open = new ArrayDeque<>(List.of(own));
        Json.texts(release.resource(), "depends_on").forEach(address -> open.add(block(address)));
        while (!open.isEmpty()) {
            String next = open.remove();
            if (reached.add(next)) {
                open.addAll(needs.getOrDefault(next, Set.of()));
            }
        }
        reached.remove(own);
        return reached.stream()
                .flatMap(block -> byBlock.getOrDefault(block, List.of()).stream())
                .toList();
    }

    /** The prefix, such as {@code module.a.}, also stands for the module's start, which all in it follows. */
    private void learn(JsonNode module, String prefix) {
        String whole = prefix + "*";
        for (JsonNode resource : Json.items(module, "resources")) {
            String block = prefix + Json.text(resource, "address");
            needsOf(block).add(prefix);
            needsOf(block).addAll(references(resource, prefix));
            needsOf(block).addAll(explicit(resource, prefix));
            needsOf(whole).add(block);
        }
        module.path("outputs").forEachEntry((name, output) -> {
            needsOf(prefix + "output." + name).addAll(references(output, prefix));
            needsOf(prefix + "output." + name).addAll(explicit(output, prefix));
        });
        module.path("module_calls").forEachEntry((name, call) -> {
            String inner = prefix + "module." + name + ".";
            needsOf(inner).add(prefix);
            needsOf(inner).addAll(explicit(call, prefix));
            needsOf(inner).addAll(references(call.path("count_expression"), prefix));
            needsOf(inner).addAll(references(call.path("for_each_expression"), prefix));
            call.path("expressions")
                    .forEachEntry((variable, value) ->
                            needsOf(inner + "var." + variable).addAll(references(value, prefix)));
            needsOf(whole).add(inner + "*");
            learn(call.path("module"), inner);
        });
    }

    private Set<String> needsOf(String node) {
        return needs.computeIfAbsent(node, _ -> new LinkedHashSet<>());
    }

    private static List<String> explicit(JsonNode block, String prefix) {
        return Json.texts(block, "depends_on").stream()
                .map(Ordering::block)
                .map(address -> address.matches("module\\.[^.]+") ? prefix + address + ".*" : node(address, prefix))
                .toList();
    }

    private static List<String> references(JsonNode expressions, String prefix) {
        return expressions.findValues("references").stream()
                .flatMap(list -> Json.texts(list).stream())
                .map(reference -> node(block(reference), prefix))
                .toList();
    }

    /** What a reference such as {@code helm_release.a.name} or {@code module.b.endpoint} points at. */
    private static String node(String reference, String prefix) {
        List<String> steps = List.of(reference.split("\\.", -1));
        if (steps.getFirst().equals("module") && steps.size() > 2) {
            return prefix + "module." + steps.get(1) + ".output." + steps.get(2);
        }
        return prefix
                + String.join(
                        ".",
                        steps.subList(0, Math.min(steps.size(), steps.getFirst().equals("data") ? 3 : 2)));
    }
}
