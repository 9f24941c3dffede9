package dev.stowage.read.flux;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Limits;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Lazy;
import dev.stowage.read.Fields;
import dev.stowage.read.ReadContext;
import dev.stowage.read.gitops.Catalog;
import dev.stowage.read.gitops.Definition;
import dev.stowage.read.gitops.Folders;
import dev.stowage.read.gitops.UnsupportedException;
import dev.stowage.source.Checkout;
import dev.stowage.source.Credential;
import dev.stowage.source.Ref;
import dev.stowage.source.Sources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Turns Flux's sources into files, each once. Thread-safe. */
final class Artifacts {
    private final ReadContext context;
    private final Catalog catalog;
    private final References references;
    private final Map<ObjectId, Lazy<Artifact>> made = new ConcurrentHashMap<>();
    private final Set<ObjectId> unverified = ConcurrentHashMap.newKeySet();

    Artifacts(ReadContext context, Catalog catalog, References references) {
        this.context = context;
        this.catalog = catalog;
        this.references = references;
    }

    /** Takes a {@code sourceRef}, the namespace that it is relative to, and the definition being read. */
    Artifact of(Fields reference, String namespace, Definition reader) {
        return of(References.source(reference.value(), namespace), reference, reader);
    }

    Manifest source(ObjectId id, Fields namedAt) {
        if (!namedAt.isPresent() || id.name().isEmpty() || id.kind().name().isEmpty()) {
            throw namedAt.fault(namedAt.label() + " needs a kind and a name", "");
        }
        Manifest source = references.find(id).orElseThrow(() -> references.absent(id, namedAt));
        references.requireComplete(source);
        Fields verify = Definition.specOf(source).get("verify");
        if (verify.isPresent() && unverified.add(id)) {
            context.findings().accept(unverified(id, verify));
        }
        return source;
    }

    Finding unverified(ObjectId id, Fields verify) {
        return Finding.refusal("unverified-source", "it asks for a signature check, which Stowage does not make")
                .as(context.target().isRehearsal() ? Finding.Severity.NOTE : Finding.Severity.REFUSAL)
                .about(id)
                .at(verify.origin())
                .remedy(
                        "Pin the source to a digest or commit that you have verified, and add --allow unverified-source.");
    }

    /** Sources with the credentials that this one names, or with the user's own if its Secrets cannot be had. */
    Sources open(Manifest source) {
        Fields spec = Definition.specOf(source);
        Map<String, String> keys = new HashMap<>(references.keys(spec.get("secretRef"), source.namespace()));
        keys.putAll(references.keys(spec.get("certSecretRef"), source.namespace()));
        return keys.isEmpty()
                ? context.sources()
                : context.sources().with(Credential.fromSecret(spec.get("url").text(), keys));
    }

    private Artifact of(ObjectId id, Fields namedAt, Definition reader) {
        if (References.isBootstrap(id) && references.find(id).isEmpty()) {
            return made.computeIfAbsent(id, _ -> new Lazy<>(() -> ownCheckout(id, namedAt, reader)))
                    .get();
        }
        Manifest source = source(id, namedAt);
        requireNoCircle(id, new ArrayList<>());
        return made.computeIfAbsent(id, _ -> new Lazy<>(() -> make(id, source, reader)))
                .get();
    }

    /** Sources that are made of each other would wait for each other. */
    private void requireNoCircle(ObjectId id, List<ObjectId> chain) {
        references.find(id).ifPresent(source -> {
            if (chain.contains(id) || chain.size() > Limits.UNIT_DEPTH) {
                throw new StowageException(
                        source.origin(), id + " is made from itself", "Remove one of the references: " + chain + ".");
            }
            List<ObjectId> longer = Stream.concat(chain.stream(), Stream.of(id)).toList();
            Json.items(source.body(), "spec", "sources")
                    .forEach(part -> requireNoCircle(References.source(part, id.namespace()), longer));
            Json.items(source.body(), "spec", "include")
                    .forEach(part -> requireNoCircle(References.included(part, id.namespace()), longer));
        });
    }

    private Artifact make(ObjectId id, Manifest source, Definition reader) {
        Fields spec = Definition.specOf(source);
        return switch (id.kind().name()) {
            case "GitRepository" -> git(source, reader);
            case "OCIRepository" -> filtered(oci(source), spec.get("ignore").text());
            case "ExternalArtifact" ->
                new Staging(context.programs().workspace())
                        .generate(spec, id.name(), part -> of(part, id.namespace(), reader));
            default ->
                throw new UnsupportedException(
                        source.origin(),
                        "a " + id.kind().name() + " as a source of files",
                        "Use a GitRepository or an OCIRepository.");
        };
    }

    Checkout oci(Manifest source) {
        Fields spec = Definition.specOf(source);
        Fields ref = spec.get("ref");
        if (ref.get("semverFilter").isPresent()) {
            throw new UnsupportedException(
                    ref.get("semverFilter").origin(), "semverFilter", "Narrow the range, or name a tag.");
        }
        Ref wanted = ref(ref, "digest", "semver", "tag").orElse(new Ref.Default());
        return open(source)
                .oci(
                        spec.get("url").text(),
                        wanted,
                        spec.get("layerSelector").get("mediaType").text());
    }

    private Artifact git(Manifest source, Definition reader) {
        Fields spec = Definition.specOf(source);
        Ref wanted = ref(spec.get("ref"), "commit", "name", "semver", "tag", "branch")
                .orElse(new Ref.Branch("master"));
        Checkout checkout = open(source)
                .git(
                        spec.get("url").text(),
                        wanted,
                        spec.get("recurseSubmodules").flag(false));
        Artifact whole = filtered(checkout, spec.get("ignore").text());
        List<Path> sparse = spec.get("sparseCheckout").items().stream()
                .map(folder -> Folders.resolve(checkout, whole.root(), folder.text(), folder))
                .toList();
        Artifact own = sparse.isEmpty()
                ? whole
                : new Artifact(
                        checkout, whole.ignored().or(file -> sparse.stream().noneMatch(file::startsWith)), Map.of());
        List<Fields> includes = spec.get("include").items();
        return includes.isEmpty()
                ? own
                : new Staging(context.programs().workspace())
                        .include(
                                own,
                                includes,
                                include ->
                                        of(References.included(include.value(), source.namespace()), include, reader));
    }

    /** Takes the keys in the order of their precedence. */
    private static Optional<Ref> ref(Fields ref, String... keys) {
        return Stream.of(keys)
                .filter(key -> !ref.get(key).text().isEmpty())
                .findFirst()
                .map(key -> {
                    String text = ref.get(key).text();
                    return switch (key) {
                        case "commit", "digest" -> new Ref.Exact(text);
                        case "semver" -> new Ref.Range(text);
                        case "tag" -> new Ref.Tag(text);
                        case "branch" -> new Ref.Branch(text);
                        default -> new Ref.Named(text);
                    };
                });
    }

    /** Repositories often leave the bootstrap source to an installer. It then means the files that the user pointed at. */
    private Artifact ownCheckout(ObjectId id, Fields namedAt, Definition reader) {
        Path input = Path.of(
                        catalog.lineage(reader.definer()).getLast().origin().file())
                .toAbsolutePath();
        if (!Files.exists(input)) {
            throw references.absent(id, namedAt);
        }
        Path root = Sources.checkoutOf(input);
        if (!Files.exists(root.resolve(".git"))) {
            root = Stream.iterate(root, Objects::nonNull, Path::getParent)
                    .filter(folder -> folder.endsWith("clusters"))
                    .findFirst()
                    .map(Path::getParent)
                    .orElse(root);
        }
        context.sources().requireReadable(root);
        context.findings()
                .accept(Finding.note("assumed-source", "it is not defined, and is taken to be " + Origin.of(root))
                        .about(id));
        return filtered(new Checkout(root, ""), "");
    }

    private static Artifact filtered(Checkout checkout, String ignore) {
        return new Artifact(checkout, new SourceIgnore(checkout, ignore), Map.of());
    }
}
