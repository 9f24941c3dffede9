package dev.stowage.check;

import dev.stowage.apply.Event;
import dev.stowage.engine.Engine;
import dev.stowage.engine.Setup;
import dev.stowage.read.Arguments;
import dev.stowage.read.Names;
import dev.stowage.source.Sources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One state of a repository, and the means to read it. */
public record State(Setup setup, Arguments arguments) {
    /** An engine that remembers nothing of the sandbox. */
    Engine engine() {
        return new Engine(with(setup.sources()).with(setup.target().refreshed()));
    }

    /** How far each unit has got in a sandbox is of no interest, so only messages are passed on. */
    Setup with(Sources sources) {
        return new Setup(
                setup.programs(),
                sources,
                setup.target(),
                setup.options(),
                setup.redactor(),
                setup.variant(),
                setup.arguments(),
                event -> {
                    if (event instanceof Event.Message) {
                        setup.events().accept(event);
                    }
                });
    }

    /** As given, or else after the first PATH. */
    String name() {
        String path = arguments.paths().getFirst();
        return !arguments.name().isEmpty() ? arguments.name() : path.equals("-") ? "stdin" : Names.from(path);
    }

    /** Nobody calls a release after a folder such as {@code app-1.2.0}, and its dots would be faults in a Service's name. */
    State withoutVersionInName() {
        boolean dotted =
                arguments.name().isEmpty() && arguments.paths().size() == 1 && isCharts() && name().contains(".");
        return dotted ? named(name().replaceFirst("-v?\\d+\\..*", "").replace('.', '-')) : this;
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
