package dev.stowage.read;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Text;
import dev.stowage.manifest.Yaml;
import dev.stowage.programs.Lazy;
import dev.stowage.source.Sources;
import dev.stowage.unit.Project;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Reads a command's paths into one project, giving each to the first reader that recognises it. */
public final class Readers {
    private static final Origin STANDARD_INPUT = new Origin("standard input", 0);

    private final List<Reader> readers;
    private final ReadContext context;

    /** Takes the readers of other tools' formats; charts and manifests are built in. */
    public Readers(List<Reader> formats, ReadContext context) {
        this.readers = Stream.concat(formats.stream(), Stream.of(new ChartReader(), new ManifestReader()))
                .toList();
        this.context = context;
    }

    public Project read(Arguments arguments) {
        Lazy<String> namespace = new Lazy<>(() -> defaultNamespace(arguments));
        List<Unit> units = new ArrayList<>();
        List<String> names = new ArrayList<>();
        Optional<ProjectFile> file = Optional.empty();
        for (String path : arguments.paths()) {
            boolean remote = isRemote(path, arguments.repository())
                    || (!path.equals("-") && !arguments.version().isEmpty() && !Files.exists(Path.of(path)));
            Input input = input(path, remote, arguments, namespace);
            Optional<ProjectFile> found = remote ? Optional.empty() : ProjectFile.find(input, 0);
            file = file.or(() -> found);
            names.add(found.map(ProjectFile::name)
                    .or(() -> remote ? Optional.empty() : readerOf(input).projectName(input, context))
                    .orElse(input.name()));
            List<Unit> read = remote
                    ? List.of(remoteChart(input, arguments.repository(), path, arguments.version()))
                    : found.map(project -> project.units(this)).orElseGet(() -> byFormat(input));
            boolean unnamed = found.isEmpty() && !input.name().equals(arguments.name());
            read.forEach(unit -> units.add(unit.toBuilder()
                    .trait(Unit.Trait.DEFAULT_NAME, unnamed && unit.name().equals(input.name()))
                    .trait(Unit.Trait.NO_EXPAND, !arguments.expand())
                    .build()));
        }
        requireDistinct(units);
        String name = arguments.name().isEmpty() ? String.join("+", names) : arguments.name();
        // The same folder applied to two namespaces is two projects; a file that names every namespace is one.
        boolean placed = namespace.isComputed()
                || (!arguments.name().isEmpty() && !arguments.namespace().isEmpty());
        String home = placed ? namespace.get() : onlyNamespace(units);
        return new Project(
                name,
                placed ? home + "/" + name : name,
                home,
                file.map(ProjectFile::cluster).orElse(""),
                file.map(ProjectFile::crdOwners).orElse(Map.of()),
                units);
    }

    List<Unit> read(Input input, int depth) {
        return ProjectFile.find(input, depth)
                .map(project -> project.units(this))
                .orElseGet(() -> byFormat(input));
    }

    /** Refuses, in a tenant's run, a path outside its checkouts. */
    Path readable(Path path) {
        context.sources().requireReadable(path);
        return path;
    }

    static boolean isRemote(String reference, String repository) {
        return !repository.isEmpty() || reference.matches("(oci|https?)://.*");
    }

    Unit remoteChart(Input input, String repository, String chart, String version) {
        return ChartReader.release(input, context.sources().chart(repository, chart, version)).toBuilder()
                .source("chart " + Names.from(chart))
                .build();
    }

    private Reader readerOf(Input input) {
        return readers.stream().filter(r -> r.recognises(input)).findFirst().orElseThrow();
    }

    private List<Unit> byFormat(Input input) {
        String source = sourceOf(input);
        return readerOf(input).read(input, context).stream()
                .map(unit -> unit.source().isEmpty()
                        ? unit.toBuilder().source(source).build()
                        : unit)
                .toList();
    }

    private static String sourceOf(Input input) {
        if (input.origin().equals(STANDARD_INPUT)) {
            return "";
        }
        return Input.isArchive(input.path()) ? "chart " + Names.from(input.fileName()) : Sources.describe(input.path());
    }

    private Input input(String path, boolean remote, Arguments arguments, Lazy<String> namespace) {
        String name = arguments.paths().size() == 1 && !arguments.name().isEmpty()
                ? Names.requireUnitName(arguments.name(), StowageException::new)
                : path.equals("-") ? "stdin" : Names.from(path);
        ObjectNode merged = arguments.valuesFiles().stream().map(Yaml::map).reduce(Json.object(), Json::merge);
        Values values = new Values(merged, arguments.settings());
        if (remote) {
            return new Input(Path.of(""), new Origin(name, 0), name, namespace, values, List::of);
        }
        if (path.equals("-")) {
            return new Input(
                    Path.of("-"),
                    STANDARD_INPUT,
                    name,
                    namespace,
                    values,
                    new Lazy<>(() -> Yaml.documents(typed(arguments), STANDARD_INPUT)));
        }
        if (!Files.exists(readable(Path.of(path)))) {
            throw new StowageException(
                    path + " does not exist",
                    "Name a file or folder; for a chart in a repository, add --repo URL or --version.");
        }
        return Input.of(Path.of(path), name, namespace, values);
    }

    private static String typed(Arguments arguments) {
        try {
            return Text.read(arguments.standardInput(), STANDARD_INPUT);
        } catch (IOException e) {
            throw StowageException.io("read standard input", e);
        }
    }

    private String defaultNamespace(Arguments arguments) {
        if (!arguments.namespace().isEmpty()) {
            return Names.requireNamespace(arguments.namespace(), StowageException::new);
        }
        return context.target().exists() ? context.target().cluster().defaultNamespace() : "default";
    }

    /** A project within one namespace must need no rights outside it. */
    private static String onlyNamespace(List<Unit> units) {
        Set<String> namespaces =
                units.stream().map(unit -> unit.id().namespace()).collect(Collectors.toSet());
        return namespaces.size() == 1 ? namespaces.iterator().next() : "default";
    }

    private static void requireDistinct(List<Unit> units) {
        Set<UnitId> seen = new HashSet<>();
        for (Unit unit : units) {
            if (!seen.add(unit.id())) {
                throw new StowageException(
                        unit.origin(), "two units are named " + unit.id(), "Give each its own name in a stowage.yaml.");
            }
        }
    }
}
