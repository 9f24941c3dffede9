package dev.stowage.read.flux;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.StowageException;
import dev.stowage.read.Fields;
import dev.stowage.read.ReadContext;
import dev.stowage.read.gitops.Catalog;
import dev.stowage.read.gitops.Definition;
import dev.stowage.read.gitops.LiveController;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What Flux's objects name, and where it is found: among the rendered objects, or else in the cluster. */
final class References {
    /** The source that {@code flux bootstrap} and the Flux Operator create for the repository itself. */
    static final String BOOTSTRAP = "flux-system";

    private static final String SOURCES = "source.toolkit.fluxcd.io";
    private static final Kind GENERATOR = new Kind("source.extensions.fluxcd.io", "ArtifactGenerator");

    record Need(ObjectId id, boolean optional) {}

    private final ReadContext context;
    private final Catalog catalog;
    private final Set<ObjectId> incomplete = ConcurrentHashMap.newKeySet();
    private final Set<ObjectId> takenFromCluster = ConcurrentHashMap.newKeySet();

    References(ReadContext context, Catalog catalog) {
        this.context = context;
        this.catalog = catalog;
    }

    static ObjectId source(JsonNode reference, String namespace) {
        return named(new Kind(SOURCES, Json.text(reference, "kind")), reference, namespace);
    }

    static ObjectId included(JsonNode include, String namespace) {
        return named(new Kind(SOURCES, "GitRepository"), include.path("repository"), namespace);
    }

    static ObjectId data(JsonNode reference, String namespace) {
        return new ObjectId(
                new Kind("", Json.textOr("Secret", reference, "kind")), namespace, Json.text(reference, "name"));
    }

    static List<ObjectId> dependencies(Definition definition) {
        return Json.items(definition.spec().value(), "dependsOn").stream()
                .map(reference -> named(definition.manifest().kind(), reference, definition.namespace()))
                .toList();
    }

    static boolean isBootstrap(ObjectId source) {
        return source.name().equals(BOOTSTRAP)
                && List.of("GitRepository", "OCIRepository", "Bucket")
                        .contains(source.kind().name());
    }

    /** All that reading the definition will ask for, as far as that is known by now. */
    List<Need> needs(Definition definition) {
        Set<Need> needs = new LinkedHashSet<>();
        for (ObjectId dependency : dependencies(definition)) {
            needs.add(new Need(dependency, true));
            // Waiting for a Kustomization includes waiting for the definitions in its health checks.
            catalog.definition(dependency).stream()
                    .flatMap(other -> Kustomization.healthChecks(other).stream())
                    .filter(check ->
                            List.of(Flux.KUSTOMIZATION, Flux.HELM_RELEASE).contains(check.kind()))
                    .forEach(check -> needs.add(new Need(check, true)));
        }
        collect(definition.manifest(), needs);
        return List.copyOf(needs);
    }

    boolean isPlanned(ObjectId id) {
        return planned(id).isPresent();
    }

    boolean canDoWith(Need need) {
        return need.optional()
                || isBootstrap(need.id())
                || catalog.findIfAllowed(need.id()).isPresent();
    }

    /** For an ExternalArtifact, the ArtifactGenerator that makes it. */
    Optional<Manifest> find(ObjectId id) {
        return planned(id).or(() -> {
            takenFromCluster.add(id);
            return id.kind().name().equals("ExternalArtifact")
                    ? generatorOf(
                            id,
                            LiveController.list(context.target(), GENERATOR, id.namespace(), "").stream()
                                    .map(Catalog::inCluster))
                    : catalog.live(id);
        });
    }

    /** The entries of a Secret with keys or credentials, which the user's own can replace; empty if it cannot be had. */
    Map<String, String> keys(Fields reference, String namespace) {
        return reference.isPresent()
                ? catalog.findIfAllowed(data(reference.value(), namespace))
                        .map(Catalog::data)
                        .orElse(Map.of())
                : Map.of();
    }

    /** Without a real cluster to look in, an absent object is a gap in the rehearsal, and no fault of the input. */
    StowageException absent(ObjectId id, Fields namedAt) {
        String remedy =
                "Name a file that defines it as a further PATH. If an operator creates it, apply that operator first, with --only.";
        return context.target().isRehearsal()
                ? new Gap(
                        namedAt.origin(), id + " is not in the input", "Name a file that defines it as a further PATH.")
                : namedAt.fault(id + " is neither in the input nor in the cluster", remedy);
    }

    /** Marks an object that could not be finished for want of a variable or a key. */
    Manifest leaveOut(Manifest object, String namespace) {
        incomplete.add(new ObjectId(
                object.kind(), object.namespace().isEmpty() ? namespace : object.namespace(), object.name()));
        return object.with(Hints.Flag.SKIP);
    }

    void requireComplete(Manifest definition) {
        if (incomplete.contains(definition.id())) {
            throw new Gap(definition.origin(), definition.id() + " uses values that are not in the input", "");
        }
    }

    /** Flux would settle such a circle in a second pass. */
    void noteLateArrival(Definition object) {
        if (takenFromCluster.remove(object.id())
                && !contentOf(object.manifest())
                        .equals(catalog.live(object.id())
                                .map(References::contentOf)
                                .orElse(""))) {
            context.findings()
                    .accept(Finding.warning(
                                    "read-too-early",
                                    "a definition needed it before it was rendered, and did not see this version")
                            .about(object.manifest())
                            .remedy("Add a dependsOn from that definition to "
                                    + object.definer().name() + ", or apply a second time."));
        }
    }

    private static Object contentOf(Manifest object) {
        JsonNode spec = object.body().path("spec");
        return spec.isMissingNode() ? Catalog.data(object) : List.of(spec.path("url"), spec.path("ref"));
    }

    private Optional<Manifest> planned(ObjectId id) {
        return id.kind().name().equals("ExternalArtifact")
                ? generatorOf(id, catalog.definitions(GENERATOR).map(Definition::manifest))
                : catalog.planned(id);
    }

    private static Optional<Manifest> generatorOf(ObjectId artifact, Stream<Manifest> generators) {
        return generators
                .filter(generator -> generator.namespace().equals(artifact.namespace()))
                .filter(generator -> Json.items(generator.body(), "spec", "artifacts").stream()
                        .anyMatch(made -> Json.text(made, "name").equals(artifact.name())))
                .findFirst();
    }

    /** The kinds' fields do not clash, so one list serves them all. */
    private void collect(Manifest object, Set<Need> needs) {
        JsonNode spec = object.body().path("spec");
        String namespace = object.namespace();
        Stream.of(spec.path("secretRef"), spec.path("certSecretRef"), Json.at(spec, "decryption", "secretRef"))
                .filter(JsonNode::isObject)
                .forEach(reference -> needs.add(new Need(data(reference, namespace), true)));
        Stream.concat(Json.items(spec, "valuesFrom").stream(), Json.items(spec, "postBuild", "substituteFrom").stream())
                .forEach(reference ->
                        needs.add(new Need(data(reference, namespace), Json.isTrue(reference, "optional"))));
        List<ObjectId> sources = new ArrayList<>();
        Stream.concat(
                        Stream.of(
                                spec.path("sourceRef"),
                                spec.path("chartRef"),
                                Json.at(spec, "chart", "spec", "sourceRef")),
                        Json.items(spec, "sources").stream())
                .filter(JsonNode::isObject)
                .forEach(reference -> sources.add(source(reference, namespace)));
        Json.items(spec, "include").forEach(include -> sources.add(included(include, namespace)));
        for (ObjectId source : sources) {
            if (needs.add(new Need(source, false))) {
                planned(source).ifPresent(found -> collect(found, needs));
            }
        }
    }

    private static ObjectId named(Kind kind, JsonNode reference, String namespace) {
        return new ObjectId(kind, Json.textOr(namespace, reference, "namespace"), Json.text(reference, "name"));
    }
}
