package dev.stowage.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Yaml;
import dev.stowage.programs.Program;
import dev.stowage.programs.Programs;
import dev.stowage.programs.Workspace;
import dev.stowage.sandbox.Sandbox;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import tools.jackson.databind.node.ObjectNode;

/** Runs each common command once, against a sandbox, while Java records the start-up cache that the launcher uses. */
final class WarmUp {
    private WarmUp() {}

    public static void main(String[] arguments) throws IOException {
        List<String> faults = run(System.getenv());
        faults.forEach(WarmUp::say);
        System.exit(0);
    }

    private static void say(String line) {
        System.err.println(line);
    }

    /** Returns what went wrong. A cache made without a sandbox still speeds up part of each run. */
    static List<String> run(Map<String, String> variables) throws IOException {
        ObjectNode script = Yaml.map(
                IOUtils.resourceToString("/dev/stowage/cli/warm-up.yaml", UTF_8), new Origin("warm-up.yaml", 1));
        List<String> faults = new ArrayList<>();
        try (Workspace workspace = new Workspace(variables)) {
            Path folder = workspace.scratch("warm-up");
            Json.textMap(script, "files")
                    .forEach((name, text) -> Workspace.write(folder.resolve(name), text.getBytes(UTF_8)));
            Map<String, String> environment = new HashMap<>(variables);
            environment.put("STOWAGE_CACHE", workspace.scratch("cache").toString());
            // The user's own cluster is never the target.
            environment.put("KUBECONFIG", folder.resolve("none").toString());
            environment.remove("KUBERNETES_SERVICE_HOST");
            Runnable commands = () -> Json.texts(script, "commands")
                    .forEach(line -> run(line, folder, environment).ifPresent(faults::add));
            try (Sandbox sandbox = Sandbox.start(
                    new Programs(workspace, true, WarmUp::say), Sandbox.Options.of(Program.DEFAULT_KUBERNETES))) {
                environment.put("KUBECONFIG", sandbox.kubeconfig().toString());
                commands.run();
            } catch (StowageException e) {
                commands.run();
                return List.of("Warmed up only in part, for want of a sandbox: "
                        + e.toFinding().message());
            }
        }
        return faults;
    }

    private static Optional<String> run(String line, Path folder, Map<String, String> environment) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(printed, true, UTF_8);
        String[] words = Arrays.stream(line.split(" "))
                .map(word -> word.replace("FOLDER", folder.toString()))
                .toArray(String[]::new);
        int code = Main.run(new Terminal(InputStream.nullInputStream(), out, out, environment, false), words);
        return code == 0 ? Optional.empty() : Optional.of("stowage " + line + ": " + printed.toString(UTF_8));
    }
}
