package dev.stowage.read.argocd;

import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Yaml;
import dev.stowage.read.Fields;
import dev.stowage.read.gitops.Glob;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ObjectNode;

/** The fields that an Application, or {@code argocd-cm} for all of them, leaves to others. */
final class IgnoredDifferences {
    private static final String PREFIX = "resource.customizations.ignoreDifferences.";

    private record Rule(Glob group, Glob kind, Fields fields) {}

    private final List<Rule> rules = new ArrayList<>();
    private final String namespace;

    IgnoredDifferences(Fields entries, Map<String, String> options, String namespace) {
        this.namespace = namespace;
        entries.items().forEach(this::add);
        new TreeMap<>(options).forEach((key, text) -> {
            if (key.startsWith(PREFIX)) {
                String subject = key.equals(PREFIX + "all") ? "*_*" : key.substring(PREFIX.length());
                int split = subject.indexOf('_');
                Origin origin = new Origin(key + " of argocd-cm", 0);
                ObjectNode rule = Yaml.map(text, origin)
                        .put("group", subject.substring(0, Math.max(0, split)))
                        .put("kind", subject.substring(split + 1));
                add(new Fields(_ -> origin, List.of(key), rule));
            }
        });
    }

    String fingerprint() {
        return rules.stream().map(rule -> rule.fields().value().toString()).collect(Collectors.joining());
    }

    Manifest apply(Manifest object) {
        Hints hints = object.hints();
        for (Rule rule : rules) {
            Fields fields = rule.fields();
            String placed = object.namespace().isEmpty() ? namespace : object.namespace();
            if (rule.group().matches(object.kind().group())
                    && rule.kind().matches(object.kind().name())
                    && fields.get("name").textOr(object.name()).equals(object.name())
                    && fields.get("namespace").textOr(placed).equals(placed)) {
                hints = hints.ignoringFields(fields.get("jsonPointers").texts())
                        .ignoringManagers(fields.get("managedFieldsManagers").texts());
                for (Fields expression : fields.get("jqPathExpressions").items()) {
                    hints = hints.ignoringFields(JqPaths.pointers(expression, object.body()));
                }
            }
        }
        return object.with(hints);
    }

    private void add(Fields rule) {
        rules.add(new Rule(
                Glob.deep(rule.get("group").text(), rule),
                Glob.deep(rule.get("kind").text(), rule),
                rule));
    }
}
