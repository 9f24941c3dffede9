package dev.stowage.read.gitops;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.cluster.ApiException;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Lazy;
import dev.stowage.read.ReadContext;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** The objects that definitions may refer to: those rendered so far, and those in the cluster. It grows between rounds only. */
public final class Catalog {
    public static final Kind DEPLOYMENT = new Kind("apps", "Deployment");
    private static final Set<Kind> REFERABLE = Set.of(Kind.CONFIG_MAP, Kind.SECRET, DEPLOYMENT);

    private final ReadContext context;
    private final Map<UnitId, Unit> units = new HashMap<>();
    private final Map<ObjectId, Manifest> planned = new LinkedHashMap<>();
    private final Map<ObjectId, Lazy<Optional<Manifest>>> live = new ConcurrentHashMap<>();
    private final Map<ObjectId, Definition> definitions = new LinkedHashMap<>();
    private final Map<ObjectId, UnitId> names = new HashMap<>();
    private final Set<UnitId> taken = new HashSet<>();

    public Catalog(ReadContext context) {
        this.context = context;
    }

    public void learn(Unit unit, List<Manifest> objects) {
        units.put(unit.id(), unit);
        taken.add(unit.id());
        for (Manifest object : objects) {
            if (REFERABLE.contains(object.kind()) && !object.body().has("sops") && !object.has(Hints.Flag.SKIP)) {
                Manifest placed = Definition.of(object, unit).manifest();
                planned.put(placed.id(), placed);
            }
        }
    }

    /** Whether the definition is new. Of two with one name, that from a unit which the other's unit defined stays. */
    public boolean define(Definition definition) {
        Definition earlier = definitions.get(definition.id());
        if (earlier == null || descends(definition.definer(), earlier.definer())) {
            definitions.put(definition.id(), definition);
        } else if (!earlier.spec().value().equals(definition.spec().value())) {
            context.findings()
                    .accept(Finding.refusal("duplicate-object", "it is defined twice, differently")
                            .about(definition.manifest())
                            .in(definition.definer().name())
                            .evidence(List.of("also at " + earlier.origin()))
                            .remedy("Keep one, or name only one cluster's folder."));
        }
        return earlier == null;
    }

    public Optional<Definition> definition(ObjectId id) {
        return Optional.ofNullable(definitions.get(id));
    }

    public Stream<Definition> definitions(Kind kind) {
        return definitions.values().stream()
                .filter(definition -> definition.manifest().kind().equals(kind));
    }

    /** Its unit has the definition's name. If another unit has that already, the kind is added to it. */
    public UnitId unitOf(ObjectId definition) {
        return names.computeIfAbsent(definition, id -> {
            UnitId unit = new UnitId(id.namespace(), id.name());
            while (!taken.add(unit)) {
                unit = new UnitId(
                        id.namespace(), unit.name() + "." + id.kind().name().toLowerCase(Locale.ROOT));
            }
            return unit;
        });
    }

    /** False if some unit has failed or is still to come, so that more may be defined than is known. */
    public boolean isAllRendered() {
        return units.keySet().containsAll(taken);
    }

    /** The unit, the one that defined it, and so on. */
    public List<Unit> lineage(Unit unit) {
        return Stream.iterate(unit, Objects::nonNull, child -> units.get(child.parent()))
                .toList();
    }

    public Optional<Manifest> planned(ObjectId id) {
        return definition(id).map(Definition::manifest).or(() -> Optional.ofNullable(planned.get(id)));
    }

    public Stream<Manifest> planned(Kind kind) {
        return planned.values().stream().filter(object -> object.kind().equals(kind));
    }

    public Optional<Manifest> live(ObjectId id) {
        return live.computeIfAbsent(
                        id,
                        _ -> new Lazy<>(() -> context.target().find(id).map(body -> {
                            context.redactor().learn(body);
                            return inCluster(body);
                        })))
                .get();
    }

    public Optional<Manifest> find(ObjectId id) {
        return planned(id).or(() -> live(id));
    }

    /** Like {@link #find}, for what a run can do without: an object that the user may not read counts as absent. */
    public Optional<Manifest> findIfAllowed(ObjectId id) {
        try {
            return find(id);
        } catch (ApiException e) {
            if (e.isForbidden()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    public static Manifest inCluster(ObjectNode body) {
        return new Manifest(body, new Origin(ObjectId.of(body) + " in the cluster", 0));
    }

    /** The entries of a ConfigMap or Secret, as text. */
    public static Map<String, String> data(Manifest object) {
        Map<String, String> data = Json.textMap(object.body(), "data");
        if (object.kind().equals(Kind.SECRET)) {
            try {
                data.replaceAll((_, value) -> new String(Base64.getMimeDecoder().decode(value), UTF_8));
            } catch (IllegalArgumentException _) {
                throw new StowageException(
                        object.origin(),
                        "the data of " + object.id() + " is not base64",
                        "Put plain text under stringData.");
            }
            data.putAll(Json.textMap(object.body(), "stringData"));
        }
        return data;
    }

    private boolean descends(Unit unit, Unit ancestor) {
        return lineage(unit).stream().skip(1).anyMatch(above -> above.id().equals(ancestor.id()));
    }
}
