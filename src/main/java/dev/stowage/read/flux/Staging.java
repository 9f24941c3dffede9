package dev.stowage.read.flux;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Limits;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Yaml;
import dev.stowage.manifest.YamlWriter;
import dev.stowage.programs.Workspace;
import dev.stowage.read.Fields;
import dev.stowage.read.gitops.Folders;
import dev.stowage.read.gitops.Glob;
import dev.stowage.read.gitops.UnsupportedException;
import dev.stowage.source.Checkout;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Puts an artifact together from copies of other artifacts' files. An instance makes one. */
final class Staging {
    private static final Pattern FROM = Pattern.compile("@([^/]+)/(.*)");
    private static final String TO = "@artifact/";

    private final Checkout staged;
    private final Map<Path, Path> originals = new HashMap<>();
    private long bytes;

    Staging(Workspace workspace) {
        staged = new Checkout(workspace.scratch("artifact"), "");
    }

    /** A GitRepository with those that it includes. */
    Artifact include(Artifact own, List<Fields> includes, Function<Fields, Artifact> included) {
        copyTree(own, own.root(), staged.root(), _ -> false);
        for (Fields include : includes) {
            Artifact from = included.apply(include);
            String to = include.get("toPath")
                    .textOr(include.get("repository").get("name").text());
            Path source = Folders.resolve(
                    from.checkout(), from.root(), include.get("fromPath").text(), include);
            if (!Files.exists(source)) {
                throw include.fault(
                        "the included repository has no "
                                + include.get("fromPath").text(),
                        "");
            }
            copyTree(from, source, Folders.resolve(staged, staged.root(), to, include), _ -> false);
        }
        return new Artifact(staged, _ -> false, originals);
    }

    /** One artifact of an ArtifactGenerator. */
    Artifact generate(Fields spec, String name, Function<Fields, Artifact> sources) {
        if (spec.get("pathPattern").isPresent()) {
            throw new UnsupportedException(
                    spec.get("pathPattern").origin(), "pathPattern", "List the artifacts one by one.");
        }
        List<Fields> operations = spec.get("artifacts").items().stream()
                .filter(artifact -> artifact.get("name").text().equals(name))
                .flatMap(artifact -> artifact.get("copy").items().stream())
                .toList();
        for (Fields operation : operations) {
            Matcher from = FROM.matcher(operation.get("from").text());
            if (!from.matches() || !operation.get("to").text().startsWith(TO)) {
                throw operation.fault("a copy goes from @ALIAS/PATH to " + TO + "PATH", "");
            }
            if (operation.get("strategy").text().equals("Extract")) {
                throw new UnsupportedException(
                        operation.get("strategy").origin(), "the Extract strategy", "Keep the files unpacked.");
            }
            Fields source = spec.get("sources").items().stream()
                    .filter(candidate -> candidate.get("alias").text().equals(from.group(1)))
                    .findFirst()
                    .orElseThrow(() -> operation
                            .get("from")
                            .fault("no source has the alias " + from.group(1), "Add it to spec.sources."));
            copy(operation, sources.apply(source), from.group(2));
        }
        return new Artifact(staged, _ -> false, originals);
    }

    /** As {@code cp} would, but that a pattern keeps the matches' paths unless it ends in two stars. */
    private void copy(Fields operation, Artifact from, String pattern) {
        String to = operation.get("to").text();
        Path destination = Folders.resolve(staged, staged.root(), to.substring(TO.length()), operation.get("to"));
        String fixed = Stream.of(pattern.split("/", -1))
                .takeWhile(part -> !Glob.isPattern(part))
                .collect(Collectors.joining("/"));
        Path start = Folders.resolve(from.checkout(), from.root(), fixed, operation.get("from"));
        Predicate<Path> excluded = exclusions(operation.get("exclude"), from.root(), start);
        List<Path> matches = Glob.isPattern(pattern)
                ? matches(from, start, pattern, operation)
                : Stream.of(start).filter(Files::exists).toList();
        if (matches.isEmpty()) {
            throw operation
                    .get("from")
                    .fault("nothing in the source matches " + pattern, "Paths start at the root of the repository.");
        }
        for (Path match : matches) {
            Path target;
            if (Glob.isPattern(pattern)) {
                target = destination.resolve((pattern.equals(fixed + "/**") ? start : from.root()).relativize(match));
            } else {
                boolean into = Files.isDirectory(match) || to.endsWith("/") || Files.isDirectory(destination);
                target = into && !match.equals(from.root())
                        ? destination.resolve(String.valueOf(match.getFileName()))
                        : destination;
            }
            if (operation.get("strategy").text().equals("Merge")
                    && Files.isRegularFile(target)
                    && Files.isRegularFile(match)
                    && !excluded.test(match)) {
                ObjectNode merged = Json.merge(Yaml.map(target), Yaml.map(Folders.contained(from.checkout(), match)));
                Workspace.write(target, YamlWriter.write(merged).getBytes(UTF_8));
            } else {
                copyTree(from, match, target, excluded);
            }
        }
    }

    /** Two stars match one level here; a folder that matches is copied whole. */
    private static List<Path> matches(Artifact from, Path start, String pattern, Fields operation) {
        Path shape = Path.of(pattern.replace("**", "*")).normalize();
        Glob glob = Glob.of(shape.toString(), operation.get("from"));
        return (Files.isDirectory(start)
                        ? Folders.walk(
                                start, folder -> from.root().relativize(folder).getNameCount() < shape.getNameCount())
                        : List.<Path>of())
                .stream()
                        .filter(path -> glob.matches(from.root().relativize(path)))
                        .toList();
    }

    private static Predicate<Path> exclusions(Fields patterns, Path root, Path start) {
        List<Glob> globs = patterns.items().stream()
                .map(pattern -> Glob.of(pattern.text(), pattern))
                .toList();
        return file -> Stream.iterate(file, path -> path != null && path.startsWith(start), Path::getParent)
                .filter(path -> path.equals(file) || !path.equals(start))
                .flatMap(path -> Stream.of(root.relativize(path), start.relativize(path), path.getFileName()))
                .anyMatch(path -> globs.stream().anyMatch(glob -> glob.matches(path)));
    }

    private void copyTree(Artifact from, Path source, Path target, Predicate<Path> excluded) {
        List<Path> files = Files.isDirectory(source, LinkOption.NOFOLLOW_LINKS)
                ? from.files(source)
                : Stream.of(source)
                        .filter(file ->
                                Files.isRegularFile(file) && !from.ignored().test(file))
                        .toList();
        for (Path file : files) {
            if (!excluded.test(file)) {
                byte[] content = Folders.bytes(Folders.contained(from.checkout(), file));
                bytes += content.length;
                if (bytes > Limits.ARCHIVE_BYTES) {
                    throw new StowageException(
                            Origin.of(source),
                            "the artifact is larger than " + (Limits.ARCHIVE_BYTES >> 20) + " MiB",
                            "Copy less into it.");
                }
                Path copy = target.resolve(source.relativize(file));
                Workspace.write(copy, content);
                originals.put(copy, from.originals().getOrDefault(file, file));
            }
        }
    }
}
