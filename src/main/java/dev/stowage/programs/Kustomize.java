package dev.stowage.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Manifests;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.YamlWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Runs the real kustomize, on a private copy of the files that a kustomization names. Each object it gives remembers
 * the file and line it came from. Instances are immutable.
 */
public final class Kustomize {
    static final String ORIGIN = "config.kubernetes.io/origin";

    /**
     * What a build may read, and how.
     *
     * @param root no path or link may lead out of it
     * @param looseFiles whether a kustomization may name files outside its own folder
     * @param decrypt is given each input file of a secret generator
     * @param depth how many builds wait for this one to configure their plugins
     */
    record Access(@Nullable Path root, boolean looseFiles, BiFunction<Path, byte[], byte[]> decrypt, int depth) {
        Access deeper() {
            return new Access(root, looseFiles, decrypt, depth + 1);
        }
    }

    private final Programs programs;
    private final Access access;

    public Kustomize(Programs programs) {
        this(programs, new Access(null, false, (_, bytes) -> bytes, 0));
    }

    Kustomize(Programs programs, Access access) {
        this.programs = programs;
        this.access = access;
    }

    /** Refuses any path or link that leads out of this folder. */
    public Kustomize within(Path root) {
        return new Kustomize(programs, new Access(root, access.looseFiles(), access.decrypt(), 0));
    }

    /** Lets a kustomization name files outside its own folder, as {@code LoadRestrictionsNone} does. */
    public Kustomize withLooseFiles() {
        return new Kustomize(programs, new Access(access.root(), true, access.decrypt(), 0));
    }

    /** Passes each input file of a secret generator through this function. */
    public Kustomize decrypting(BiFunction<Path, byte[], byte[]> decrypt) {
        return new Kustomize(programs, new Access(access.root(), access.looseFiles(), decrypt, 0));
    }

    /** The folder's kustomization file, under any of the names that kustomize accepts. */
    public static Optional<Path> fileIn(Path folder) {
        return filesIn(folder).stream().findFirst();
    }

    static List<Path> filesIn(Path folder) {
        return Stream.of("kustomization.yaml", "kustomization.yml", "Kustomization")
                .map(folder::resolve)
                .filter(Files::isRegularFile)
                .toList();
    }

    public List<Manifest> build(Path folder) {
        return build(folder, Origin.of(fileIn(folder).orElse(folder)), _ -> {});
    }

    /**
     * Builds the folder as if its kustomization had been edited; one that has none starts from an empty map.
     *
     * @param editedAt is blamed for a failure that no file explains
     */
    public List<Manifest> build(Path folder, Origin editedAt, Consumer<ObjectNode> edit) {
        return run(folder, editedAt, edit, true)
                .or(() -> run(folder, editedAt, edit, false))
                .orElseThrow();
    }

    /** Passes objects through a kustomization that lists no resources of its own. They keep their origins and hints. */
    public List<Manifest> transform(List<Manifest> objects, ObjectNode kustomization, Origin definedAt) {
        Path folder = programs.workspace().scratch("objects");
        Map<String, Manifest> byFile = new HashMap<>();
        ArrayNode resources = Json.array();
        for (Manifest object : objects) {
            Path file = folder.resolve(resources.size() + ".yaml");
            Workspace.write(file, YamlWriter.write(object.body()).getBytes(UTF_8));
            resources.add(String.valueOf(file.getFileName()));
            byFile.put(Origin.of(file).file(), object);
        }
        try {
            return within(folder)
                    .build(
                            folder,
                            definedAt,
                            file -> file.setAll(kustomization.deepCopy()).set("resources", resources))
                    .stream()
                    .map(built -> Optional.ofNullable(byFile.get(built.origin().file()))
                            .or(() -> objects.stream()
                                    .filter(object -> object.id().equals(built.id()))
                                    .findFirst())
                            .map(object -> object.withBody(built.body()))
                            .orElse(built))
                    .toList();
        } finally {
            Workspace.delete(folder);
        }
    }

    /** Empty if tracing would show in the result: the user asked for origins too, or copies annotations around. */
    private Optional<List<Manifest>> run(Path folder, Origin blamed, Consumer<ObjectNode> edit, boolean traced) {
        Path scratch = programs.workspace().scratch("kustomize");
        try {
            KustomizeCopy copy = new KustomizeCopy(programs, access, scratch, traced);
            Path top = copy.ofFolder(folder, blamed, kustomization -> {
                edit.accept(kustomization);
                copy.trace(kustomization);
            });
            if (traced && copy.wantsOwnOrigins()) {
                return Optional.empty();
            }
            Command.Result result = programs.command(Program.KUSTOMIZE)
                    .args("build", top.toString(), "--load-restrictor")
                    .args(access.looseFiles() ? "LoadRestrictionsNone" : "LoadRestrictionsRootOnly")
                    .run();
            if (result.failed()) {
                throw new StowageException(blamed, "kustomize failed: " + copy.explain(result.errors()), "");
            }
            List<Manifest> objects = Manifests.parse(result.output(), blamed).stream()
                    .map(object -> traced ? located(object, copy, top, blamed) : new Manifest(object.body(), blamed))
                    .toList();
            boolean shows =
                    traced && objects.stream().anyMatch(object -> object.body().findValue(ORIGIN) != null);
            return shows ? Optional.empty() : Optional.of(objects);
        } finally {
            Workspace.delete(scratch);
        }
    }

    private static Manifest located(Manifest object, KustomizeCopy copy, Path top, Origin fallback) {
        Origin origin = copy.originOf(top, object.annotation(ORIGIN)).orElse(fallback);
        if (object.body().path("metadata") instanceof ObjectNode metadata
                && metadata.get("annotations") instanceof ObjectNode annotations
                && annotations.remove(ORIGIN) != null
                && annotations.isEmpty()) {
            metadata.remove("annotations");
        }
        return new Manifest(object.body(), origin);
    }
}
