package dev.stowage.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.cluster.Apis;
import dev.stowage.cluster.Cluster;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Limits;
import dev.stowage.manifest.Redactor;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Yaml;
import dev.stowage.manifest.YamlWriter;
import dev.stowage.programs.Command;
import dev.stowage.programs.Lazy;
import dev.stowage.programs.Parallel;
import dev.stowage.programs.Program;
import dev.stowage.programs.Programs;
import dev.stowage.programs.Workspace;
import dev.stowage.state.Surroundings;
import dev.stowage.unit.Content;
import dev.stowage.unit.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Runs {@code helm template}. Values reach it on standard input or in private files, never in a shell. */
final class Helm {
    /**
     * What a chart is told of its surroundings.
     *
     * @param cluster null if there is none
     */
    record Scene(Apis apis, @Nullable Cluster cluster, boolean upgrade, int revision, boolean notes) {}

    /** A chart's output, and a digest of each thing it looked up. */
    record Result(HelmOutput output, Map<String, String> lookups) {}

    /** A process waits for part of its life, so one more than the cores keeps them busy. */
    private static final Semaphore PROCESSES = new Semaphore(Parallel.CORES + 1, true);

    private final Programs programs;
    private final Redactor redactor;

    Helm(Programs programs, Redactor redactor) {
        this.programs = programs;
        this.redactor = redactor;
    }

    Result template(Content.Chart chart, ChartScan scan, Scene scene) {
        Lazy<Path> scratch = new Lazy<>(() -> programs.workspace().scratch("helm"));
        Content.Chart.Mode mode = chart.mode();
        int revision = mode.upgrades() && scan.readsRevision(chart) ? scene.revision() : 1;
        Path folder = Probes.add(chart.files().folder(), scratch, revision, scene.notes() && scan.hasNotes());
        Command command = command(chart, scratch).args("--namespace=" + chart.namespace());
        command.args("--include-crds=" + mode.crds(), "--is-upgrade=" + (mode.upgrades() && scene.upgrade()));
        boolean validate = mode.validate() && (!programs.areForTenant() || ValuesSchemas.areSelfContained(folder));
        command.args("--skip-schema-validation=" + !validate);
        Cluster cluster = scene.cluster();
        if (cluster != null && mode.lookup() && needsServer(chart, scan, scene.apis())) {
            try (LookupEndpoint endpoint = new LookupEndpoint(cluster, scene.apis(), redactor)) {
                // With a folder to write to, Helm does not try to match its output to the cluster's kinds.
                Path output = scratch.get().resolve("output");
                command.args("--dry-run=server", "--disable-openapi-validation", "--output-dir=" + output)
                        .args("--kubeconfig="
                                + Workspace.write(scratch.get().resolve("kubeconfig"), endpoint.kubeconfig()))
                        .env("KUBECACHEDIR", "/dev/null");
                run(command, chart, folder);
                return new Result(HelmOutput.parse(readAll(output), chart, scan), endpoint.lookups());
            }
        }
        command.args(
                "--kube-version=" + (mode.kubeVersion().isEmpty() ? scene.apis().kubeVersion() : mode.kubeVersion()));
        Set<String> groups = scan.groups(chart);
        Stream.concat(scene.apis().capabilities().stream(), mode.apiVersions().stream())
                .filter(api -> groups.contains(Surroundings.ALL_GROUPS)
                        || api.startsWith("v1")
                        || groups.contains(api.replaceFirst("/.*", "")))
                .forEach(api -> command.args("--api-versions=" + api));
        return new Result(HelmOutput.parse(run(command, chart, folder), chart, scan), Map.of());
    }

    /** Without a server, Helm claims every API version that Kubernetes ever had. */
    private static boolean needsServer(Content.Chart chart, ChartScan scan, Apis apis) {
        Set<String> served = apis.capabilities();
        return scan.looksUp(chart)
                || scan.asked(chart).stream()
                        .anyMatch(api -> api.equals(Surroundings.ALL_GROUPS)
                                || (!served.contains(api)
                                        && api.matches("[^/]+/v[^/]+")
                                        && BuiltIn.isGroup(api.replaceFirst("/.*", ""))));
    }

    /** The user's values with the {@code --set} flags applied, as Helm records them. */
    ObjectNode userValues(Content.Chart chart) {
        if (chart.settings().isEmpty()) {
            return chart.values();
        }
        Lazy<Path> scratch = new Lazy<>(() -> programs.workspace().scratch("values"));
        Path echo = scratch.get().resolve("echo");
        Workspace.write(echo.resolve("Chart.yaml"), "apiVersion: v2\nname: echo\nversion: 1.0.0\n".getBytes(UTF_8));
        Workspace.write(echo.resolve("templates/values.yaml"), "values: {{ toJson .Values }}".getBytes(UTF_8));
        String printed = run(command(chart, scratch), chart, echo);
        return Json.ensure(Yaml.map(printed, chart.files().originOf("values.yaml")), "values");
    }

    private Command command(Content.Chart chart, Supplier<Path> scratch) {
        Command command = programs.command(Program.HELM)
                .withoutEnv("HELM_")
                .env("HELM_PLUGINS", "/dev/null")
                .env("KUBECONFIG", "/dev/null")
                .env("GOGC", "400")
                .args("template", "--values=-")
                .input(YamlWriter.write(chart.values()).getBytes(UTF_8));
        int files = 0;
        for (Setting setting : chart.settings()) {
            String expression = setting.expression();
            command.args(
                    switch (setting.flag()) {
                        case JSON -> "--set-json=" + expression;
                        case TYPED -> "--set=" + expression;
                        case STRING -> "--set-string=" + expression;
                        case LITERAL -> "--set-literal=" + expression;
                        case VERBATIM -> {
                            int text = expression.indexOf('=') + 1;
                            Path file = Workspace.write(
                                    scratch.get().resolve("value-" + files++),
                                    expression.substring(text).getBytes(UTF_8));
                            yield "--set-file=" + expression.substring(0, text) + file;
                        }
                    });
        }
        return command;
    }

    private static String run(Command command, Content.Chart chart, Path folder) {
        Command.Result result;
        PROCESSES.acquireUninterruptibly();
        try {
            result = command.args("--", chart.release(), folder.toAbsolutePath().toString())
                    .run();
        } finally {
            PROCESSES.release();
        }
        if (result.failed()) {
            throw HelmErrors.explain(result.errors(), chart.files());
        }
        return result.output();
    }

    private static String readAll(Path output) {
        try (Stream<Path> paths = Files.exists(output) ? Files.walk(output) : Stream.empty()) {
            StringBuilder text = new StringBuilder();
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                if (text.length() + Files.size(file) > Limits.FILE_BYTES) {
                    throw new StowageException("the chart renders more than " + (Limits.FILE_BYTES >> 20) + " MiB", "");
                }
                text.append(new String(Files.readAllBytes(file), UTF_8));
            }
            return text.toString();
        } catch (IOException e) {
            throw StowageException.io("read " + output, e);
        }
    }
}
