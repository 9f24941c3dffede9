package dev.stowage.programs;

import dev.stowage.manifest.Document;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Redactor;
import dev.stowage.manifest.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Makes kustomize's errors fit to show. They quote their input, which is therefore parsed here, but only on failure. */
final class KustomizeErrors {
    private record Input(String text, Origin origin) {}

    private final List<Input> inputs = new ArrayList<>();
    private final Redactor redactor = new Redactor();

    void learn(String yaml, Origin origin) {
        inputs.add(new Input(yaml, origin));
    }

    void learnKustomization(ObjectNode kustomization, Origin origin) {
        Json.items(kustomization, "secretGenerator").forEach(this::learnGenerator);
        for (String field : List.of("patches", "patchesJson6902")) {
            Json.items(kustomization, field).forEach(patch -> learn(Json.text(patch, "patch"), origin));
        }
    }

    void learnGenerator(JsonNode generator) {
        Json.texts(generator, "literals").forEach(this::learnSecretEntry);
    }

    /** Takes {@code key=value}. */
    void learnSecretEntry(String entry) {
        redactor.hide(entry.substring(entry.indexOf('=') + 1));
    }

    /** Throws instead if an input is not valid YAML, since that error has a line and quotes nothing. */
    String explain(String message) {
        for (Input input : inputs) {
            for (Document document : Yaml.documents(input.text(), input.origin())) {
                redactor.learn(document.value());
                Json.items(document.value(), "items").forEach(redactor::learn);
                redactor.hideAll(document.value().path("stringData"));
                Json.items(document.value()).stream()
                        .filter(operation -> Json.text(operation, "path").matches("/(data|stringData)(/.*)?"))
                        .forEach(operation -> redactor.hideAll(operation.path("value")));
            }
        }
        return redactor.redact(message)
                .lines()
                .filter(line -> !line.startsWith("# Warning"))
                .collect(Collectors.joining("\n"))
                .replaceAll("`[^`]*`", Redactor.HIDDEN)
                .replaceAll("(?s)(\\[patch: |node contents:).*", "$1" + Redactor.HIDDEN)
                .replaceFirst("^Error: ", "")
                .replaceAll("accumulating resources: accumulation err='[^\n]*?must resolve to a file': ", "")
                .replaceAll("recursed accumulation of path '[^']*': (?=recursed)", "")
                .strip();
    }
}
