package dev.stowage.check;

import dev.stowage.engine.Engine;
import dev.stowage.engine.Setup;
import dev.stowage.read.Arguments;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One state of a repository, and the means to read it. */
public record State(Setup setup, Arguments arguments) {
    /** An engine that remembers nothing of the sandbox. */
    Engine engine() {
        return new Engine(setup.with(setup.target().refreshed()));
    }

    State named(String name) {
        return new State(setup, with(arguments.paths(), name, arguments.valuesFiles(), arguments.version()));
    }

    Arguments with(List<String> paths, String name, List<Path> valuesFiles, String version) {
        return new Arguments(
                paths,
                name,
                arguments.namespace(),
                valuesFiles,
                arguments.settings(),
                version,
                arguments.repository(),
                arguments.expand(),
                arguments.standardInput());
    }

    /** The PATHs that are files or folders. */
    List<Path> localPaths() {
        return arguments.paths().stream()
                .filter(path -> !path.equals("-"))
                .map(Path::of)
                .filter(Files::exists)
                .toList();
    }

    /** Whether every PATH is a chart, which is Helm's own kind of input. */
    boolean isCharts() {
        return arguments.paths().stream().allMatch(path -> !path.equals("-"))
                && localPaths().stream()
                        .allMatch(path -> path.toString().matches("(?s).*(\\.tgz|\\.tar\\.gz|Chart\\.yaml)")
                                || (Files.exists(path.resolve("Chart.yaml"))
                                        && !Files.exists(path.resolve("stowage.yaml"))));
    }
}
