package dev.stowage.source;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.stowage.manifest.Digest;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Workspace;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What was fetched, kept between runs. Each entry starts with its checksum, so a damaged one is merely absent. */
record Cache(Workspace workspace) {
    private static final long MOST_BYTES = 2L << 30;
    private static final int CHECKSUM_CHARS = 64;

    private record Entry(File file, long used, long size) {}

    Optional<byte[]> read(String name) {
        try (InputStream in = Files.newInputStream(folder().resolve(name))) {
            String checksum = new String(in.readNBytes(CHECKSUM_CHARS), US_ASCII);
            byte[] content = in.readAllBytes();
            var _ = folder().resolve(name).toFile().setLastModified(System.currentTimeMillis());
            return Optional.of(content).filter(bytes -> Digest.sha256(bytes).equals(checksum));
        } catch (IOException | StowageException _) {
            return Optional.empty();
        }
    }

    void write(String name, byte[] content) {
        try {
            Path draft = Files.createTempFile(folder(), name, ".part");
            try {
                try (OutputStream out = Files.newOutputStream(draft)) {
                    out.write(Digest.sha256(content).getBytes(US_ASCII));
                    out.write(content);
                }
                Files.move(draft, folder().resolve(name), StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
            dropLeastUsed();
        } catch (IOException | StowageException _) {
            // A full or read-only disk costs the next run a download, and this run nothing.
        }
    }

    private void dropLeastUsed() throws IOException {
        List<Entry> entries;
        try (Stream<Path> files = Files.list(folder())) {
            entries = files.map(Path::toFile)
                    .map(file -> new Entry(file, file.lastModified(), file.length()))
                    .sorted(Comparator.comparingLong(Entry::used).reversed())
                    .toList();
        }
        long total = 0;
        for (Entry entry : entries) {
            total += entry.size();
            if (total > MOST_BYTES) {
                Files.deleteIfExists(entry.file().toPath());
            }
        }
    }

    private Path folder() {
        return workspace.cache("sources");
    }
}
