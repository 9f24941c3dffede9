package dev.stowage.check;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.stowage.engine.Setup;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.ObjectId;
import dev.stowage.programs.Lazy;
import dev.stowage.read.gitops.Folders;
import dev.stowage.render.Charts;
import dev.stowage.render.Item;
import dev.stowage.render.Rendered;
import dev.stowage.render.Renderer;
import dev.stowage.unit.Content;
import dev.stowage.unit.Project;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** Argo CD renders a chart anew at each comparison, with no cluster: random values keep changing, and {@code lookup} finds nothing. */
final class UnstableCharts implements Prediction {
    private static final Pattern LOOKUP =
            Pattern.compile("[{(=|-]\\s*lookup\\s|\\b(if|range|with|not|and|or)\\s+lookup\\s");
    private static final Pattern RANDOM = Pattern.compile(
            "\\b(rand(Alpha|AlphaNum|Ascii|Numeric|Bytes|Int)|uuidv4|gen(CA|PrivateKey|SelfSignedCert|SignedCert)\\w*|htpasswd|bcrypt|encryptAES|shuffle)\\b|[{(=-]\\s*now\\b");

    private static final Pattern FAIL = Pattern.compile("\\{\\{-?\\s*fail\\b");

    private final Repository repository;
    private final Setup setup;
    private final Map<Path, Lazy<Set<Pattern>>> calls = new ConcurrentHashMap<>();

    UnstableCharts(Repository repository, Setup setup) {
        this.repository = repository;
        this.setup = setup;
    }

    @Override
    public Stream<Finding> about(Rendered unit) {
        if (repository.toolOf(unit) != Tool.ARGOCD
                || unit.inputs().surroundings().capabilities().isEmpty()) {
            return Stream.empty();
        }
        List<Content.Chart> charts = Charts.of(unit.unit());
        List<String> lookups = charts.stream()
                .filter(chart -> mayCall(chart, LOOKUP))
                .flatMap(chart -> lookupsOf(chart, unit))
                .sorted()
                .toList();
        boolean mayDraw = charts.stream().anyMatch(chart -> mayCall(chart, RANDOM));
        Map<Item, List<String>> random = new LinkedHashMap<>();
        unit.items().stream().filter(_ -> mayDraw).forEach(item -> random.put(item, randomFields(unit, item)));
        random.values().removeIf(List::isEmpty);
        // A chart looks up its own objects to keep what it drew, which is told with those values if it matters.
        List<String> unmet = lookups.stream()
                .filter(path -> !mayDraw || unit.items().stream().noneMatch(item -> isAt(item, path)))
                .toList();
        return Stream.concat(
                drawn(unit, random, lookups), unmet.isEmpty() ? Stream.empty() : Stream.of(lookup(unit, unmet)));
    }

    private static List<String> randomFields(Rendered unit, Item item) {
        List<String> ignored = item.manifest().hints().ignoredFields();
        return unit.repeat().randomFields(item.id()).stream()
                .filter(field -> ignored.stream()
                        .noneMatch(above ->
                                (field + "/").startsWith(above + "/") || (stored(field) + "/").startsWith(above + "/")))
                .sorted()
                .toList();
    }

    private Stream<Finding> drawn(Rendered unit, Map<Item, List<String>> random, List<String> lookups) {
        String edit = Edits.add(
                Edits.definitionOf(unit.unit(), "Application") + ", unless the chart's values can fix them",
                "spec:\n  syncPolicy:\n    syncOptions:\n      - RespectIgnoreDifferences=true\n  ignoreDifferences:"
                        + random.entrySet().stream()
                                .map(entry -> ignoring(entry.getKey().id(), entry.getValue()))
                                .collect(Collectors.joining()));
        return random.keySet().stream()
                .map(item -> Finding.warning(
                                "random-values",
                                "it has random values, so Argo CD will keep showing it OutOfSync, and change it at each sync")
                        .about(item.manifest())
                        .evidence(
                                lookups.stream().anyMatch(path -> isAt(item, path))
                                        ? List.of("the lookup that keeps the values of " + item.id()
                                                + " under Helm finds nothing under Argo CD")
                                        : List.of())
                        .remedy(edit));
    }

    /** A key that reads like a secret value would be hidden in the report, so the map around it is named instead. */
    private String ignoring(ObjectId object, List<String> fields) {
        String pointers = fields.stream()
                .flatMap(field -> Stream.of(stored(field), field))
                .map(field -> setup.redactor().redact(field).equals(field)
                        ? field
                        : field.substring(0, field.lastIndexOf('/')))
                .distinct()
                .map(field -> "\n        - " + field)
                .collect(Collectors.joining());
        return "\n    - group: \"%s\"\n      kind: %s\n      name: %s\n      jsonPointers:%s"
                .formatted(object.kind().group(), object.kind().name(), object.name(), pointers);
    }

    private static Finding lookup(Rendered unit, List<String> paths) {
        return Finding.warning("lookup-ignored", "its chart calls lookup, which finds nothing under Argo CD")
                .at(unit.unit().origin())
                .evidence(List.of("it looks up " + Gaps.some(paths)))
                .remedy("Give what it would find as values in " + Edits.definitionOf(unit.unit(), "Application") + ".");
    }

    /** The API paths that the chart really asks for with these values, learned by letting it ask the sandbox. */
    private Stream<String> lookupsOf(Content.Chart chart, Rendered unit) {
        Content asking = new Content.Chart(
                chart.files(),
                chart.release(),
                chart.namespace(),
                chart.values(),
                chart.settings(),
                new Content.Chart.Mode(true, false, false, "", List.of(), false));
        Unit probe = Unit.builder(
                        new UnitId(chart.namespace(), "lookup-probe"),
                        unit.unit().origin(),
                        asking)
                .build();
        return new Renderer(setup.programs(), setup.target(), setup.options(), setup.redactor(), List.of())
                        .render(new Project(probe.name(), probe.name(), "default", "", Map.of(), List.of(probe)))
                        .units()
                        .stream()
                        .flatMap(rendered -> rendered.inputs().surroundings().lookups().keySet().stream());
    }

    private boolean isAt(Item item, String path) {
        return repository
                .now()
                .apis()
                .find(item.id().kind(), item.version())
                .filter(resource -> resource.path(item.id()).equals(path))
                .isPresent();
    }

    private static String stored(String pointer) {
        return pointer.replaceFirst("^/stringData/", "/data/");
    }

    /** Reading the templates is much cheaper than the renders that it spares. */
    private boolean mayCall(Content.Chart chart, Pattern function) {
        return function.matcher(chart.values().toString()).find()
                || calls.computeIfAbsent(chart.files().folder(), folder -> new Lazy<>(() -> callsIn(folder)))
                        .get()
                        .contains(function);
    }

    private static Set<Pattern> callsIn(Path chart) {
        List<String> templates = FileUtils.listFiles(chart.toFile(), null, true).stream()
                .map(File::toPath)
                .filter(file -> chart.relativize(file).toString().contains("templates/"))
                .map(file -> new String(Folders.bytes(file), ISO_8859_1))
                .toList();
        return Stream.of(LOOKUP, RANDOM)
                .filter(call ->
                        templates.stream().anyMatch(text -> call.matcher(text).find() && !isGuard(text)))
                .collect(Collectors.toSet());
    }

    /** A template that renders nothing, and only fails on an unsuitable cluster. */
    private static boolean isGuard(String template) {
        return FAIL.matcher(template).find() && !template.contains("kind:") && !template.contains("define \"");
    }
}
