package dev.stowage.read.gitops;

import dev.stowage.manifest.Limits;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.read.Fields;
import dev.stowage.source.Checkout;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Walks the folders of a source, in the order of their names. */
public final class Folders {
    private Folders() {}

    /** All below the folder, parents first. It follows no link to a folder, and leaves out git's own files. */
    public static List<Path> walk(Path folder, Predicate<Path> enter) {
        List<Path> found = new ArrayList<>();
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path entry :
                    entries.filter(path -> !path.endsWith(".git")).sorted().toList()) {
                found.add(entry);
                if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS) && enter.test(entry)) {
                    found.addAll(walk(entry, enter));
                }
            }
        } catch (IOException e) {
            throw StowageException.io("read " + Origin.of(folder), e);
        }
        return found;
    }

    public static Path root(Checkout checkout) {
        return checkout.root().toAbsolutePath().normalize();
    }

    /** Like {@link Checkout#resolve}, but looks for the field's line only if there is a fault to report. */
    public static Path resolve(Checkout checkout, Path base, String path, Fields writtenAt) {
        try {
            return checkout.resolve(base, path, Origin.of(base));
        } catch (StowageException e) {
            throw writtenAt.fault(e.toFinding().message(), e.toFinding().remedy());
        }
    }

    /** A path in an unpacked chart. That may be made of links, which were checked when it was put together. */
    public static Path inChart(Path chart, String path, Fields writtenAt) {
        Path root = chart.toAbsolutePath().normalize();
        Path file = root.resolve(path.replaceFirst("^/+", "")).normalize();
        if (!file.startsWith(root)) {
            throw writtenAt.fault("the path " + path + " leaves its chart", "Keep it inside.");
        }
        return file;
    }

    /** A file that a walk has found. It may be a link, which must not lead out of the source. */
    public static Path contained(Checkout checkout, Path file) {
        return Files.isSymbolicLink(file)
                ? checkout.resolve(root(checkout).relativize(file).toString(), Origin.of(file))
                : file;
    }

    /** The folder that a field names, which must exist. */
    public static Path named(Checkout checkout, Fields path) {
        Path folder = resolve(checkout, root(checkout), path.text(), path);
        if (!Files.isDirectory(folder)) {
            throw path.fault("the source has no folder " + path.text(), "Paths start at the root of the repository.");
        }
        return folder;
    }

    public static byte[] bytes(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(Limits.FILE_BYTES + 1);
            if (bytes.length > Limits.FILE_BYTES) {
                throw new StowageException(
                        Origin.of(file), "the file is larger than " + (Limits.FILE_BYTES >> 20) + " MiB", "");
            }
            return bytes;
        } catch (IOException e) {
            throw StowageException.io("read " + Origin.of(file), e);
        }
    }
}
