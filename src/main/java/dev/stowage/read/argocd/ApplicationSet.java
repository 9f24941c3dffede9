package dev.stowage.read.argocd;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Yaml;
import dev.stowage.read.Fields;
import dev.stowage.read.ReadContext;
import dev.stowage.read.gitops.Definition;
import dev.stowage.read.gitops.MergePatch;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The Applications that one ApplicationSet generates. */
final class ApplicationSet {
    private final Definition set;
    private final ReadContext context;
    private final Templates templates;
    private final Generators generators;

    ApplicationSet(Definition set, ReadContext context, List<Manifest> clusters, Repositories repositories) {
        this.set = set;
        this.context = context;
        Fields spec = set.spec();
        boolean strict = spec.get("goTemplateOptions").texts().contains("missingkey=error");
        this.templates =
                spec.get("goTemplate").flag(false) ? new GoTemplates(context.programs(), strict) : new FlatTemplates();
        this.generators = new Generators(templates, clusters, repositories);
    }

    List<Definition> applications() {
        Fields spec = set.spec();
        set.checkKeys(
                spec,
                "generators template templatePatch goTemplate goTemplateOptions syncPolicy strategy preservedFields"
                        + " applyNestedSelectors ignoreApplicationDifferences",
                context.findings());
        Map<String, Definition> byName = new LinkedHashMap<>();
        for (Fields generator : spec.get("generators").items()) {
            for (Definition application : generate(generator)) {
                if (byName.put(application.name(), application) != null) {
                    throw spec.get("template")
                            .get("metadata")
                            .get("name")
                            .fault(
                                    "two Applications are named " + application.name(),
                                    "Put a parameter in the name that tells them apart.");
                }
            }
        }
        if (byName.isEmpty()) {
            boolean clusters = spec.value().findValue("clusters") != null;
            context.findings()
                    .accept(Finding.warning("no-applications", "it generates no Application")
                            .as(clusters ? Finding.Severity.NOTE : Finding.Severity.WARNING)
                            .about(set.manifest())
                            .remedy(
                                    clusters
                                            ? "If it should, name a cluster Secret that it selects as a further PATH."
                                            : "Check its generators."));
        }
        return List.copyOf(byName.values());
    }

    private List<Definition> generate(Fields generator) {
        Fields template = set.spec().get("template");
        Fields patch = set.spec().get("templatePatch");
        ObjectNode both = Json.object().put("patch", patch.text());
        JsonNode own = Generators.bodyOf(generator).get("template").value();
        both.set("application", Json.merge(Json.merge(Json.object(), template.value()), withoutBlanks(own)));
        List<Templates.Job> jobs = generators.parameters(generator).stream()
                .map(parameters -> new Templates.Job(both, parameters))
                .toList();
        return templates.render(jobs, template).stream()
                .map(rendered -> application(rendered.path("application"), Json.text(rendered, "patch"), patch))
                .toList();
    }

    private Definition application(JsonNode rendered, String patch, Fields patchField) {
        ObjectNode body =
                Json.object().put("apiVersion", set.manifest().apiVersion()).put("kind", ArgoCd.APPLICATION.name());
        try {
            body.setAll(MergePatch.apply(rendered.deepCopy(), Yaml.map(patch, new Origin("templatePatch", 1))));
        } catch (StowageException e) {
            throw patchField.fault(
                    "templatePatch does not give YAML: " + e.toFinding().message(),
                    e.toFinding().remedy());
        }
        Json.ensure(body, "metadata").put("namespace", set.namespace());
        Definition application = new Definition(new Manifest(body, set.origin()), set.definer());
        if (!application.name().matches("[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?")) {
            throw set.spec()
                    .get("template")
                    .get("metadata")
                    .get("name")
                    .fault(
                            "'" + application.name() + "' cannot be an Application's name",
                            "Check the parameters that the name uses.");
        }
        return application;
    }

    /** A generator's template must state some fields; where it leaves them empty, the set's own count. */
    private static ObjectNode withoutBlanks(JsonNode template) {
        ObjectNode stated = Json.object();
        template.forEachEntry((key, value) -> {
            JsonNode kept = value.isObject() ? withoutBlanks(value) : value;
            if (kept.isContainer()
                    ? !kept.isEmpty() || key.equals("automated")
                    : !Json.text(kept).isEmpty()) {
                stated.set(key, kept);
            }
        });
        return stated;
    }
}
