package dev.stowage.source;

import dev.stowage.manifest.Limits;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.io.input.ProxyInputStream;

/** Gzipped tar files. Unpacking writes nothing outside its folder, and leaves no link that leads outside. */
final class Archive {
    private static final int LONGEST_HEADERS = 1 << 16;

    private final Origin origin;
    private final Path folder;
    private final Budget budget;
    private final Map<Path, Path> links = new LinkedHashMap<>();

    /** What one source may still unpack to, the archives inside it included. */
    static final class Budget {
        private long bytes = Limits.ARCHIVE_BYTES;
        private int entries = Limits.ARCHIVE_ENTRIES;

        void spend(long size, Origin origin) {
            bytes -= size;
            if (bytes < 0 || --entries < 0) {
                throw new StowageException(
                        origin,
                        "it holds more than " + (Limits.ARCHIVE_BYTES >> 20) + " MiB or " + Limits.ARCHIVE_ENTRIES
                                + " files",
                        "Leave out what is not deployed, or map a local copy with --source.");
            }
        }
    }

    /** Takes an empty folder, by its real path, to unpack into. */
    Archive(Origin origin, Path folder, Budget budget) {
        this.origin = origin;
        this.folder = folder;
        this.budget = budget;
    }

    /** Unpacks; a chart's archive wraps its files in one folder, which is left out. */
    Path unpack(byte[] content, boolean wrapped) {
        try (var tar = new TarArchiveInputStream(inflated(content), "UTF-8")) {
            measure(content);
            for (var entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                Path target = place(entry.getName(), wrapped);
                if (!target.equals(folder)) {
                    write(entry, tar, target, wrapped);
                }
            }
            createLinks();
            return folder;
        } catch (IOException | InvalidPathException e) {
            throw new StowageException(
                    origin, "cannot unpack it as a gzipped tar archive: " + e.getMessage(), "Package it again.");
        }
    }

    /** Reads the headers alone, so that an archive past the limits is refused before anything is written. */
    private void measure(byte[] content) throws IOException {
        // The tar reader holds an entry's headers in memory, however long they claim to be.
        AtomicLong allowed = new AtomicLong(LONGEST_HEADERS);
        InputStream guarded = new ProxyInputStream(inflated(content)) {
            @Override
            protected void afterRead(int count) throws IOException {
                if (allowed.addAndGet(-count) < 0) {
                    throw new IOException("an entry's headers are too long");
                }
            }
        };
        try (var tar = new TarArchiveInputStream(guarded, "UTF-8")) {
            for (var entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                budget.spend(Math.max(entry.getSize(), entry.getRealSize()), origin);
                allowed.set(entry.getSize() + LONGEST_HEADERS);
            }
        }
    }

    private static InputStream inflated(byte[] content) throws IOException {
        return new BufferedInputStream(new GZIPInputStream(new ByteArrayInputStream(content), 1 << 16), 1 << 16);
    }

    private void write(TarArchiveEntry entry, TarArchiveInputStream tar, Path target, boolean wrapped)
            throws IOException {
        Files.createDirectories(
                entry.isDirectory() ? target : target.resolveSibling(".").normalize());
        if (entry.isSymbolicLink()) {
            links.put(target, Path.of(entry.getLinkName()));
        } else if (entry.isLink()) {
            Path original = place(entry.getLinkName(), wrapped);
            budget.spend(Files.size(original), origin);
            Files.copy(original, target, StandardCopyOption.REPLACE_EXISTING);
        } else if (entry.isFile()) {
            Files.copy(tar, target, StandardCopyOption.REPLACE_EXISTING);
        }
    }

    private Path place(String name, boolean wrapped) {
        String path = name.replaceFirst("^(\\./)+", "");
        Path target = folder.resolve(wrapped ? path.replaceFirst("^[^/]+/?", "") : path)
                .normalize();
        if (!target.startsWith(folder) || ("/" + path + "/").contains("/../")) {
            throw leaves("the entry " + name);
        }
        return target;
    }

    /** Links come last, so that nothing is written through one, and are judged once all of them exist. */
    private void createLinks() throws IOException {
        for (var link : links.entrySet()) {
            Files.createSymbolicLink(link.getKey(), link.getValue());
        }
        for (var link : links.entrySet()) {
            Path path = link.getKey();
            if (!path.resolveSibling(link.getValue()).normalize().startsWith(folder)
                    || (Files.exists(path) && !path.toRealPath().startsWith(folder))) {
                throw leaves("the link " + folder.relativize(path));
            }
        }
        for (Path link : links.keySet()) {
            if (!Files.exists(link)) {
                Files.delete(link);
            }
        }
    }

    private StowageException leaves(String what) {
        return new StowageException(origin, what + " leads outside its source", "Remove it, or keep it inside.");
    }

    /** Packs a working tree, without git's own files. */
    static byte[] pack(Path tree, Origin origin) {
        Budget budget = new Budget();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (var tar = new TarArchiveOutputStream(new GZIPOutputStream(bytes, 1 << 16), "UTF-8");
                Stream<Path> paths = Files.walk(tree)) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            for (Path path : paths.toList()) {
                String name = tree.relativize(path).toString();
                if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS) || ("/" + name + "/").contains("/.git/")) {
                    continue;
                }
                boolean link = Files.isSymbolicLink(path);
                var entry = new TarArchiveEntry(name, link ? TarConstants.LF_SYMLINK : TarConstants.LF_NORMAL);
                entry.setLinkName(link ? Files.readSymbolicLink(path).toString() : "");
                entry.setSize(link ? 0 : Files.size(path));
                budget.spend(entry.getSize(), origin);
                tar.putArchiveEntry(entry);
                if (!link) {
                    Files.copy(path, tar);
                }
                tar.closeArchiveEntry();
            }
        } catch (IOException e) {
            throw StowageException.io("read " + origin, e);
        }
        return bytes.toByteArray();
    }
}
