package dev.stowage.cli;

import dev.stowage.cluster.Target;
import dev.stowage.engine.Engine;
import dev.stowage.engine.Outcome;
import dev.stowage.engine.Printable;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.YamlWriter;
import dev.stowage.programs.Parallel;
import dev.stowage.report.TextReport;
import dev.stowage.unit.Options;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "render",
        description = "Print the objects. Needs no cluster.",
        footer = {
            "",
            "Examples:",
            "  stowage render stowage.yaml",
            "  stowage render ./chart -f values.yaml --crds only -o json"
        })
final class RenderCommand implements Callable<Integer> {
    enum Format {
        YAML,
        TEXT,
        JSON
    }

    private final Session session;

    @Mixin
    InputFlags input = new InputFlags();

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            description = "The namespace. Default: default.")
    String namespace = "";

    @Option(names = "--no-hooks", description = "Leave hooks out.")
    boolean noHooks;

    @Option(names = "--allow", paramLabel = "RULE[=OBJECT]", description = "Override one refusal.")
    List<String> allow = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "yaml|json",
            description = "JSON is one map, keyed by Kind/namespace/name.")
    Format format = Format.YAML;

    RenderCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() {
        Engine engine = new Engine(input.setup(
                session, session.programs(input.offline), Target.none(), Options.DEFAULTS.allowing(allow), true));
        Printable printable = Printable.of(
                engine.render(engine.read(input.arguments(session, namespace))),
                engine.setup().options());
        session.terminal.err().print(TextReport.of(printable.findings(), session.redactor));
        int code = Outcome.exitCode(printable.findings());
        // Part of a project, piped into a tool that prunes, would do harm.
        if (code == 0) {
            print(printable.objects().stream()
                    .filter(object -> !noHooks || !object.isHook())
                    .toList());
        }
        return code;
    }

    /** Generators leave in CRDs what {@code kubernetes_manifest} refuses, or fails to find in the server's reply. */
    private static Manifest forTerraform(Manifest object) {
        return object.edit(body -> {
            body.remove("status");
            Json.ensure(body, "metadata").remove("creationTimestamp");
            if (object.isCrd() && !Json.isTrue(body, "spec", "preserveUnknownFields")) {
                Json.ensure(body, "spec").remove("preserveUnknownFields");
            }
        });
    }

    private void print(List<Manifest> objects) {
        if (format == Format.JSON) {
            ObjectNode byId = Json.object();
            objects.forEach(object -> byId.set(
                    object.id().toString(), (input.crds == Options.Crds.ONLY ? forTerraform(object) : object).body()));
            session.terminal.out().println(byId.toPrettyString());
        } else {
            Parallel.map(
                            objects,
                            Parallel.CORES,
                            object -> "---\n# Source: " + object.origin().file().replaceAll("\\R", " ") + "\n"
                                    + YamlWriter.write(object.body()))
                    .forEach(session.terminal.out()::print);
        }
    }
}
