package dev.stowage.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Limits;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Manifests;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Text;
import dev.stowage.manifest.Yaml;
import dev.stowage.manifest.YamlWriter;
import dev.stowage.programs.KustomizePaths.Use;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/**
 * Copies what a kustomization names into a scratch folder that mirrors the file system. Every path is checked on the
 * way, text becomes UTF-8, and each document gets a file of its own, so that kustomize's origins tell the line too.
 */
final class KustomizeCopy {
    private static final Pattern REMOTE = Pattern.compile("(?i)^(git::|[a-z+]+://|[\\w.-]+@|github\\.com[/:])");
    private static final Pattern NETWORK =
            Pattern.compile("(?i)^(git::)?(https?://|ssh://|[\\w.-]+@|github\\.com[/:])");

    /** A kustomization's real folder, and the place to blame for what it names. */
    private record Site(Path folder, Origin origin) {
        Origin at(String entry) {
            return Kustomize.fileIn(folder)
                    .map(file -> Origin.of(file, lineOf(Text.read(file), entry)))
                    .filter(found -> found.line() > 0)
                    .orElse(origin);
        }
    }

    private final Programs programs;
    private final Kustomize.Access access;
    private final Path scratch;
    private final boolean traced;
    private final KustomizeErrors errors = new KustomizeErrors();
    private final Set<Path> folders = new HashSet<>();
    private final Map<Path, Origin> origins = new HashMap<>();
    private boolean wantsOwnOrigins;

    KustomizeCopy(Programs programs, Kustomize.Access access, Path scratch, boolean traced) {
        this.programs = programs;
        this.access = access;
        this.scratch = scratch;
        this.traced = traced;
    }

    /** Returns the copy of the folder. */
    Path ofFolder(Path folder, Origin namedAt, Consumer<ObjectNode> edit) {
        Path real = real(folder, folder.toString(), new Site(folder, namedAt));
        if (!folders.add(real)) {
            return mirror(real);
        }
        List<Path> files = Kustomize.filesIn(real);
        if (files.size() > 1) {
            throw new StowageException(Origin.of(real), "the folder has several kustomization files", "Keep one.");
        }
        Site site = new Site(real, files.isEmpty() ? namedAt : Origin.of(files.getFirst()));
        ObjectNode kustomization = files.isEmpty()
                ? Json.object()
                : Yaml.map(
                        real(files.getFirst(), String.valueOf(files.getFirst().getFileName()), site));
        edit.accept(kustomization);
        for (String field : List.of("helmCharts", "helmChartInflationGenerator")) {
            if (!kustomization.path(field).isEmpty()) {
                throw new StowageException(
                        site.at(field), field + " is not supported", "Make the chart a unit of its own.");
            }
        }
        errors.learnKustomization(kustomization, site.origin());
        KustomizePaths.rewrite(kustomization, (use, entry) -> copy(use, entry, site));
        write(
                real.resolve("kustomization.yaml"),
                YamlWriter.write(kustomization).getBytes(UTF_8),
                site.origin());
        return mirror(real);
    }

    /** Asks kustomize, through the top kustomization, where each object came from. */
    void trace(ObjectNode kustomization) {
        List<String> asked = new ArrayList<>(Json.texts(kustomization, "buildMetadata"));
        wantsOwnOrigins = asked.contains("originAnnotations") || asked.contains("transformerAnnotations");
        if (traced && !kustomization.isEmpty()) {
            asked.add("originAnnotations");
            kustomization.set("buildMetadata", Json.array(asked));
        }
    }

    boolean wantsOwnOrigins() {
        return wantsOwnOrigins;
    }

    Optional<Origin> originOf(Path top, String annotation) {
        ObjectNode origin = Yaml.map(annotation, Origin.of(top));
        String path = Json.textOr(Json.text(origin, "configuredIn"), origin, "path");
        return origin.has("repo")
                ? Optional.of(new Origin(Json.text(origin, "repo") + "/" + path, 0))
                : Optional.ofNullable(origins.get(top.resolve(path).normalize()));
    }

    String explain(String message) {
        return errors.explain(message.replace(scratch.toString(), ""));
    }

    private List<String> copy(Use use, String entry, Site site) {
        boolean inline = entry.contains("\n") || entry.contains(": ") || entry.startsWith("{");
        if (inline && use == Use.PLUGIN) {
            return plugins(Manifests.parse(entry, site.origin()), site);
        }
        if (inline
                && use == Use.YAML_OR_INLINE
                && !Manifests.parse(entry, site.origin()).isEmpty()) {
            errors.learn(entry, site.origin());
            return List.of(entry);
        }
        boolean keyed = use == Use.DATA || use == Use.SECRET_DATA;
        String path = keyed ? entry.substring(entry.indexOf('=') + 1) : entry;
        if (REMOTE.matcher(path).find() && !Files.exists(site.folder().resolve(path))) {
            requireFetchable(use, path, site);
            return List.of(entry);
        }
        Path real = real(site.folder().resolve(path).normalize(), path, site);
        String relative = (traced ? "./" : "") + site.folder().relativize(real);
        if (Files.isDirectory(real)) {
            if ((use != Use.RESOURCE && use != Use.PLUGIN)
                    || Kustomize.fileIn(real).isEmpty()) {
                throw new StowageException(
                        site.at(path), path + " is a folder, and no kustomization", "Name the files in it.");
            }
            if (use == Use.PLUGIN) {
                return plugins(pluginsIn(real, site), site);
            }
            ofFolder(real, site.origin(), _ -> {});
            return List.of("./" + site.folder().relativize(real));
        }
        if (use == Use.PLUGIN) {
            return plugins(Manifests.read(real), site);
        }
        if (use == Use.RESOURCE && traced) {
            return documents(real).stream().map(suffix -> relative + suffix).toList();
        }
        write(real, content(use, real), Origin.of(real));
        String key = entry.contains("=")
                ? entry.substring(0, entry.indexOf('='))
                : "" + Path.of(path).getFileName();
        return List.of(keyed ? key + "=" + relative : relative);
    }

    private List<Manifest> pluginsIn(Path folder, Site site) {
        if (site.folder().startsWith(folder) || access.depth() > Limits.UNIT_DEPTH) {
            throw new StowageException(
                    site.origin(), "the kustomization's generators or transformers include it again", "");
        }
        return new Kustomize(programs, access.deeper()).build(folder);
    }

    private List<String> plugins(List<Manifest> configurations, Site site) {
        for (Manifest plugin : configurations) {
            if (!plugin.apiVersion().equals("builtin") || plugin.kind().name().startsWith("HelmChart")) {
                throw new StowageException(
                        plugin.origin(),
                        "the kustomize plugin " + plugin.kind() + " is not supported",
                        "Run it beforehand, and keep its output in the repository.");
            }
            errors.learnGenerator(plugin.body());
            KustomizePaths.rewritePlugin(plugin.body(), (use, entry) -> copy(use, entry, site));
        }
        Path file = site.folder().resolve(".plugins-" + origins.size() + ".yaml");
        write(file, Manifests.toYaml(configurations).getBytes(UTF_8), site.origin());
        return List.of("./" + file.getFileName());
    }

    /** Writes each document as {@code FILE:LINE}, and returns those suffixes. */
    private List<String> documents(Path file) {
        List<String> suffixes = new ArrayList<>();
        for (Yaml.Chunk chunk : Yaml.split(Text.read(file), Origin.of(file))) {
            long blank = chunk.text().lines().takeWhile(KustomizeCopy::isBlank).count();
            if (!chunk.text().lines().allMatch(KustomizeCopy::isBlank)) {
                Origin origin = Origin.of(file, chunk.line() + (int) blank);
                errors.learn(chunk.text(), origin.atLine(chunk.line()));
                suffixes.add(":" + origin.line());
                write(Path.of(file + suffixes.getLast()), chunk.text().getBytes(UTF_8), origin);
            }
        }
        return suffixes;
    }

    private byte[] content(Use use, Path file) {
        try {
            if (Files.size(file) > Limits.FILE_BYTES) {
                throw new StowageException(
                        Origin.of(file), "the file is larger than " + (Limits.FILE_BYTES >> 20) + " MiB", "");
            }
            if (use == Use.DATA || use == Use.SECRET_DATA) {
                byte[] bytes = Files.readAllBytes(file);
                return use == Use.DATA ? bytes : access.decrypt().apply(file, bytes);
            }
        } catch (IOException e) {
            throw StowageException.io("read " + Origin.of(file), e);
        }
        String text = Text.read(file);
        if (use == Use.SECRET_ENV) {
            byte[] plain = access.decrypt().apply(file, text.getBytes(UTF_8));
            new String(plain, UTF_8).lines().forEach(errors::learnSecretEntry);
            return plain;
        }
        if (use != Use.ENV) {
            errors.learn(text, Origin.of(file));
        }
        return text.getBytes(UTF_8);
    }

    /** Kustomize keeps a remote base inside its own repository, but a remote plugin could name any file. */
    private void requireFetchable(Use use, String url, Site site) {
        String shown = url.replaceFirst("://[^/]*@", "://");
        boolean network = NETWORK.matcher(url).find();
        if (access.root() != null && (!network || use == Use.PLUGIN)) {
            throw new StowageException(site.at(url), "the path " + shown + " leaves its repository", "Keep it inside.");
        }
        if (network && !programs.mayFetch()) {
            throw new RemoteBaseException(site.at(url), shown);
        }
    }

    private Path real(Path path, String asWritten, Site site) {
        try {
            Path root = access.root();
            Path real = Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
            if (root != null
                    && !real.startsWith(root.toRealPath())
                    && !(Files.notExists(path) && real.startsWith(root))) {
                // The kustomization may itself be the link that leads outside, so it is not searched for the line.
                Origin origin = Kustomize.filesIn(site.folder()).contains(path) ? site.origin() : site.at(asWritten);
                throw new StowageException(
                        origin, "the path " + asWritten + " leaves its repository", "Keep it inside.");
            }
            if (!Files.isRegularFile(real) && !Files.isDirectory(real)) {
                throw new StowageException(site.at(asWritten), asWritten + " does not exist", "Correct the path.");
            }
            return real;
        } catch (IOException e) {
            throw StowageException.io("read " + Origin.of(path), e);
        }
    }

    private void write(Path original, byte[] content, Origin origin) {
        origins.put(Workspace.write(mirror(original), content), origin);
    }

    private Path mirror(Path real) {
        return Path.of(scratch.toString(), real.toString());
    }

    private static boolean isBlank(String line) {
        return line.isBlank() || line.stripLeading().startsWith("#");
    }

    private static int lineOf(String text, String wanted) {
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            if (!isBlank(lines.get(i)) && lines.get(i).contains(wanted)) {
                return i + 1;
            }
        }
        return 0;
    }

    private static final class RemoteBaseException extends StowageException {
        RemoteBaseException(Origin origin, String url) {
            super(origin, url + " is not available offline", "Copy it into the repository, or run without --offline.");
        }

        @Override
        protected String rule() {
            return "missing-source";
        }
    }
}
