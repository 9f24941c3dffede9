package dev.stowage.read.kluctl;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Text;
import dev.stowage.read.Fields;
import dev.stowage.read.Input;
import dev.stowage.read.Names;
import dev.stowage.read.ReadContext;
import dev.stowage.source.Sources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The chosen target of a {@code .kluctl.yaml}, with its arguments.
 *
 * @param projectName its discriminator, which is what tells one deployment from another; else its folder and target
 * @param discriminator may be empty
 * @param kubeContext may be empty
 * @param scope of the top project
 */
record ProjectTarget(String projectName, String discriminator, String kubeContext, Scope scope) {
    /** A target may refer to itself, so it is rendered until it settles. */
    private static final int PASSES = 10;

    static ProjectTarget choose(Input input, Templates templates) {
        ReadContext context = templates.context();
        Path given = Templates.real(input.path());
        Path folder = Files.isDirectory(given) ? given : given.resolveSibling("");
        Fields project = Templates.yamlIn(folder, ".kluctl")
                .map(Templates::untemplated)
                .orElseGet(() -> Templates.map(List.of(), input.origin()))
                .requireKeys(List.of("targets", "args", "discriminator", "aws"));
        Fields chosen = select(project, context.variant());
        ObjectNode target = chosen.value() instanceof ObjectNode written
                ? written.deepCopy()
                : Json.object().put("name", "");
        if (Json.text(target, "discriminator").isEmpty()) {
            target.put("discriminator", project.get("discriminator").text());
        }
        ObjectNode typed = typedArguments(context);
        Function<JsonNode, Scope> scopeOf = current -> {
            ObjectNode variables = Json.object().set("target", current);
            variables.set(
                    "args",
                    withDefaults(
                            project.get("args"),
                            Json.merge(Json.merge(Json.object(), current.path("args")), typed),
                            "Pass --arg %s=VALUE."));
            return Scope.top(Sources.checkoutOf(folder), folder, variables);
        };
        JsonNode settled = target;
        for (int pass = 0; pass < PASSES; pass++) {
            JsonNode next = Templates.renderStrings(
                    settled,
                    templates.jinja(scopeOf.apply(settled)),
                    () -> (chosen.isPresent() ? chosen : project).origin());
            if (next.equals(settled)) {
                String discriminator = Json.text(settled, "discriminator");
                String base = Files.isDirectory(given) ? input.name() : Names.from(folder.toString());
                String name = Json.text(settled, "name");
                return new ProjectTarget(
                        !discriminator.isEmpty() ? discriminator : name.isEmpty() ? base : base + "-" + name,
                        discriminator,
                        Json.text(settled, "context"),
                        scopeOf.apply(settled));
            }
            settled = next;
        }
        throw chosen.fault("the target refers to itself without end", "Look for a value that contains itself.");
    }

    /** Puts the arguments over their declared defaults, and requires those that have none. */
    static ObjectNode withDefaults(Fields declarations, JsonNode given, String remedy) {
        ObjectNode defaults = Json.object();
        for (Fields declared : declarations.items()) {
            if (declared.requireKeys(List.of("name", "default")).get("default").isPresent()) {
                defaults = Json.merge(
                        defaults,
                        nested(
                                declared.get("name").text(),
                                declared.get("default").value()));
            }
        }
        ObjectNode arguments = Json.merge(defaults, given);
        for (Fields declared : declarations.items()) {
            String name = declared.get("name").text();
            if (Json.at(arguments, name.split("\\.")).isMissingNode()) {
                throw declared.fault("the argument " + name + " is required", remedy.replace("%s", name));
            }
        }
        return arguments;
    }

    private static Fields select(Fields project, String wanted) {
        List<Fields> targets = project.get("targets").items();
        List<String> names = targets.stream()
                .map(target -> target.requireKeys(List.of("name", "context", "args", "images", "discriminator", "aws"))
                        .get("name")
                        .text())
                .toList();
        if (wanted.isEmpty() && targets.size() <= 1) {
            return targets.isEmpty() ? project.get("targets").get("none") : targets.getFirst();
        }
        if (!names.contains(wanted)) {
            throw project.get("targets")
                    .fault(
                            wanted.isEmpty()
                                    ? "the project has several targets"
                                    : "the project has no target named " + wanted,
                            names.isEmpty()
                                    ? "Remove --target."
                                    : "Pass --target with one of: " + String.join(", ", names) + ".");
        }
        return targets.get(names.indexOf(wanted));
    }

    private static ObjectNode typedArguments(ReadContext context) {
        ObjectNode arguments = Json.object();
        for (String argument : context.arguments()) {
            if (!argument.matches("(?s)[\\w./-]+=.*")) {
                throw new StowageException(
                        "an --arg is not of the form NAME=VALUE",
                        "A name has letters, digits, dots, dashes and underscores.");
            }
            String[] parts = argument.split("=", 2);
            String text = parts[1].replaceFirst("^\\\\@", "@");
            if (parts[1].startsWith("@")) {
                Path file = Path.of(text.substring(1));
                context.sources().requireReadable(file);
                text = Text.read(file);
            }
            arguments =
                    Json.merge(arguments, nested(parts[0], Templates.value(text, new Origin("--arg " + parts[0], 0))));
        }
        return arguments;
    }

    private static ObjectNode nested(String dotted, JsonNode value) {
        return FieldPath.wrap(List.of(dotted.split("\\.", -1)), value);
    }
}
