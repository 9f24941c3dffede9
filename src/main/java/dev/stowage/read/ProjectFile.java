package dev.stowage.read;

import dev.stowage.manifest.Document;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Limits;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Suggestions;
import dev.stowage.manifest.Yaml;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** A stowage.yaml. */
final class ProjectFile {
    static final List<String> PROJECT_KEYS = List.of("name", "cluster", "crdOwners", "units");
    static final List<String> UNIT_KEYS = List.of(
            "name",
            "namespace",
            "path",
            "chart",
            "repo",
            "version",
            "values",
            "dependsOn",
            "provides",
            "allow",
            "expand");

    private record Listed(Fields entry, String name, List<Unit> units) {}

    private final Input input;
    private final Fields root;
    private final int depth;

    private ProjectFile(Input input, int depth) {
        List<Document> documents = input.documents().get();
        if (documents.size() != 1) {
            throw new StowageException(
                    input.origin(),
                    "expected one document, found " + documents.size(),
                    "Give it a name and a list of units.");
        }
        if (depth > Limits.UNIT_DEPTH) {
            throw new StowageException(
                    input.origin(),
                    "projects include one another without end",
                    "Remove the path that leads back here.");
        }
        this.input = input;
        this.root = Fields.of(documents.getFirst()).requireKeys(PROJECT_KEYS);
        this.depth = depth;
    }

    /** The project file that the input is, or that its folder holds. */
    static Optional<ProjectFile> find(Input input, int depth) {
        if (Files.isDirectory(input.path())) {
            return Stream.of("stowage.yaml", "stowage.yml")
                    .map(input.path()::resolve)
                    .filter(Files::isRegularFile)
                    .findFirst()
                    .map(file ->
                            new ProjectFile(Input.of(file, input.name(), input.namespace(), input.values()), depth));
        }
        boolean named = input.fileName().matches("stowage\\.ya?ml");
        return named
                        || (!input.fileName().startsWith(".")
                                && listsUnits(input.documents().get()))
                ? Optional.of(new ProjectFile(input, depth))
                : Optional.empty();
    }

    private static boolean listsUnits(List<Document> documents) {
        return documents.size() == 1
                && documents.getFirst().value().has("units")
                && !documents.getFirst().value().has("kind");
    }

    String name() {
        Fields name = root.get("name");
        return name.isPresent() ? Names.requireUnitName(name.text(), name::fault) : Names.from(folder().toString());
    }

    String cluster() {
        return root.get("cluster").text();
    }

    Map<String, String> crdOwners() {
        Fields owners = root.get("crdOwners");
        if (owners.isPresent() && !owners.value().isObject()) {
            throw owners.fault("crdOwners must be a map", "Write each entry as 'CRD name or group: unit'.");
        }
        Map<String, String> byCrd = new HashMap<>();
        owners.value()
                .propertyNames()
                .forEach(crd -> byCrd.put(crd, owners.get(crd).text()));
        return byCrd;
    }

    List<Unit> units(Readers readers) {
        if (!input.values().isEmpty()) {
            throw new StowageException(
                    input.origin(), "values were given for a whole project", "Put them under the unit they are for.");
        }
        if (root.get("units").items().isEmpty()) {
            throw root.get("units").fault("the project lists no units", "Add one, such as: units: [{path: manifests}]");
        }
        List<Listed> listed = root.get("units").items().stream()
                .map(entry -> read(entry.requireKeys(UNIT_KEYS), readers))
                .toList();
        Map<String, List<UnitId>> byName = new HashMap<>();
        for (Listed one : listed) {
            for (Unit unit : one.units()) {
                Stream.of(one.name(), unit.name(), unit.id().toString())
                        .distinct()
                        .forEach(name -> byName.computeIfAbsent(name, _ -> new ArrayList<>())
                                .add(unit.id()));
            }
        }
        return listed.stream()
                .flatMap(one -> one.units().stream().map(unit -> configure(unit, one.entry(), byName)))
                .toList();
    }

    private Listed read(Fields entry, Readers readers) {
        String path = entry.get("path").text();
        String chart = entry.get("chart").text();
        if (path.isEmpty() == chart.isEmpty()) {
            throw entry.fault("a unit needs either a path or a chart", "Give exactly one of them.");
        }
        String reference = path + chart;
        String repository = entry.get("repo").text();
        String version = entry.get("version").text();
        Path local = readers.readable(relative(reference));
        boolean remote = Readers.isRemote(reference, repository) || (!chart.isEmpty() && !Files.exists(local));
        if (!remote && !Files.exists(local)) {
            throw entry.get("path").fault(Origin.of(local) + " does not exist", "Paths are relative to this file.");
        }
        String name = entry.get("name").isPresent()
                ? Names.requireUnitName(entry.get("name").text(), entry.get("name")::fault)
                : Names.from(remote ? reference : local.toString());
        Supplier<String> namespace = input.namespace();
        if (entry.get("namespace").isPresent()) {
            String given = Names.requireNamespace(entry.get("namespace").text(), entry.get("namespace")::fault);
            namespace = () -> given;
        }
        if (remote) {
            Input named = new Input(input.path(), input.origin(), name, namespace, values(entry, readers), List::of);
            return new Listed(entry, name, List.of(readers.remoteChart(named, repository, reference, version)));
        }
        return new Listed(
                entry, name, readers.read(Input.of(local, name, namespace, values(entry, readers)), depth + 1));
    }

    private Values values(Fields entry, Readers readers) {
        ObjectNode merged = Json.object();
        for (Fields item : entry.get("values").items()) {
            if (!item.value().isObject() && !Files.isRegularFile(readers.readable(relative(item.text())))) {
                throw item.fault(
                        "the values file " + Origin.of(relative(item.text())) + " does not exist",
                        "Paths are relative to this file.");
            }
            merged = Json.merge(merged, item.value().isObject() ? item.value() : Yaml.map(relative(item.text())));
        }
        return new Values(merged, List.of());
    }

    private static Unit configure(Unit unit, Fields entry, Map<String, List<UnitId>> byName) {
        Unit.Builder builder = unit.toBuilder()
                .provides(entry.get("provides").texts())
                .allow(entry.get("allow").texts())
                .trait(Unit.Trait.NO_EXPAND, !entry.get("expand").flag(true));
        for (Fields dependency : entry.get("dependsOn").items()) {
            List<UnitId> others = byName.get(dependency.text());
            if (others == null) {
                throw dependency.fault(
                        "no unit is named " + dependency.text(),
                        Suggestions.didYouMean(dependency.text(), byName.keySet()) + "Name a unit of this file.");
            }
            builder.dependsOn(others.stream()
                    .map(other -> new Unit.Dependency(other, true))
                    .toList());
        }
        return builder.build();
    }

    private Path folder() {
        return input.path().toAbsolutePath().resolveSibling("");
    }

    /** Windows users write backslashes. */
    private Path relative(String path) {
        return folder().resolve(path.replace('\\', '/')).normalize();
    }
}
