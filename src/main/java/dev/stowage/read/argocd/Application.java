package dev.stowage.read.argocd;

import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.StowageException;
import dev.stowage.read.Fields;
import dev.stowage.read.ReadContext;
import dev.stowage.read.gitops.Definition;
import dev.stowage.read.gitops.MergePatch;
import dev.stowage.read.gitops.UnsupportedException;
import dev.stowage.source.Checkout;
import dev.stowage.unit.Content;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** One Application as a unit. */
final class Application {
    private final Definition definition;
    private final ReadContext context;
    private final Repositories repositories;
    private final Map<String, String> options;
    private final Fields spec;

    Application(Definition definition, ReadContext context, Settings settings) {
        this.definition = definition;
        this.context = context;
        this.repositories = settings.repositories();
        this.options = settings.options();
        this.spec = definition.spec();
    }

    Unit.Builder unit(UnitId id) {
        checkKeys(
                spec,
                "project source sources sourceHydrator destination syncPolicy ignoreDifferences info revisionHistoryLimit");
        Fields policy = spec.get("syncPolicy");
        Fields automated = policy.get("automated");
        checkKeys(policy, "automated syncOptions retry managedNamespaceMetadata");
        checkKeys(automated, "enabled prune selfHeal allowEmpty");
        Fields destination = spec.get("destination");
        if (destination.get("name").text().isEmpty()
                == destination.get("server").text().isEmpty()) {
            throw destination.fault(
                    "the destination needs either a server or a name",
                    "For Argo CD's own cluster, write name: in-cluster.");
        }
        if (definition.name().isEmpty()) {
            throw new StowageException(definition.origin(), "the Application has no name", "Set metadata.name.");
        }
        return definition
                .unit(id, this::content)
                .namespace(namespace())
                .trait(
                        Unit.Trait.NO_PRUNE,
                        !automated.get("prune").flag(false)
                                || !automated.get("enabled").flag(true))
                .trait(Unit.Trait.MAY_BE_EMPTY, automated.get("allowEmpty").flag(false))
                .trait(
                        Unit.Trait.SUSPENDED,
                        definition
                                .manifest()
                                .annotation("argocd.argoproj.io/skip-reconcile")
                                .equals("true"));
    }

    Definition definition() {
        return definition;
    }

    ReadContext context() {
        return context;
    }

    Repositories repositories() {
        return repositories;
    }

    String namespace() {
        return spec.get("destination").get("namespace").textOr("default");
    }

    void checkKeys(Fields map, String known) {
        definition.checkKeys(map, known, context.findings());
    }

    List<Fields> sources() {
        List<Fields> several = spec.get("sources").items();
        return several.isEmpty() ? spec.get("source").items() : several;
    }

    Checkout checkout(Fields source) {
        return repositories.checkout(
                source.get("repoURL").text(), source.get("targetRevision").text());
    }

    private Content content() {
        if (spec.get("sourceHydrator").isPresent()) {
            throw new UnsupportedException(
                    spec.get("sourceHydrator").origin(), "sourceHydrator", "Write its drySource as spec.source.");
        }
        if (sources().isEmpty()) {
            throw spec.fault("the Application has no source", "Add spec.source or spec.sources.");
        }
        List<Content> parts = sources().stream()
                .flatMap(source -> Source.content(this, source).stream())
                .toList();
        Fields policy = spec.get("syncPolicy");
        SyncHints hints = new SyncHints(policy.get("syncOptions").texts());
        IgnoredDifferences ignored = new IgnoredDifferences(spec.get("ignoreDifferences"), options, namespace());
        String fingerprint = new Digest()
                .add(policy.value().toString())
                .add(ignored.fingerprint())
                .add(namespace())
                .finish();
        return new Content.Transformed(
                new Content.Combined(parts),
                fingerprint,
                objects -> hints.apply(withNamespace(lastOfEach(objects))).stream()
                        .map(ignored::apply)
                        .toList());
    }

    /** An object that names no namespace repeats one that names the destination's. */
    private List<Manifest> lastOfEach(List<Manifest> objects) {
        Map<Object, Manifest> byId = new LinkedHashMap<>();
        for (Manifest object : objects) {
            ObjectId placed = new ObjectId(
                    object.kind(), object.namespace().isEmpty() ? namespace() : object.namespace(), object.name());
            byId.put(object.name().isEmpty() ? byId.size() : placed, object);
        }
        return List.copyOf(byId.values());
    }

    private List<Manifest> withNamespace(List<Manifest> objects) {
        Fields policy = spec.get("syncPolicy");
        Fields metadata = policy.get("managedNamespaceMetadata");
        if (!metadata.isPresent()
                || !policy.get("syncOptions").texts().contains("CreateNamespace=true")
                || objects.stream().anyMatch(object -> object.id().equals(ObjectId.ofNamespace(namespace())))) {
            return objects;
        }
        ObjectNode body = Json.object().put("apiVersion", "v1").put("kind", "Namespace");
        body.set("metadata", MergePatch.apply(Json.object(), metadata.value()).put("name", namespace()));
        Hints first = Hints.NONE.with(Hints.Flag.KEEP_ON_PRUNE).with(Hints.Flag.KEEP_ON_DELETE);
        int wave = objects.stream().mapToInt(SyncHints::wave).min().orElse(0);
        return Stream.concat(Stream.of(new Manifest(body, definition.origin(), first.withWave(wave))), objects.stream())
                .toList();
    }
}
