package dev.stowage.source;

import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Limits;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Lazy;
import dev.stowage.programs.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** A chart in an archive. It holds all its dependencies: none that it declares is looked for elsewhere. */
final class PackedChart implements ChartFiles {
    private final Origin origin;
    private final Lazy<String> digest;
    private final Lazy<ChartAssembly> assembly;

    PackedChart(Workspace workspace, Origin origin, Supplier<String> digest, Supplier<byte[]> content) {
        this.origin = origin;
        this.digest = new Lazy<>(digest);
        this.assembly = new Lazy<>(() -> assemble(workspace, origin, content.get()));
    }

    static PackedChart inFile(Workspace workspace, Path file) {
        Lazy<byte[]> content = new Lazy<>(() -> read(file));
        return new PackedChart(
                workspace,
                Origin.of(file),
                () -> new Digest().add(content.get()).finish(),
                content);
    }

    @Override
    public String digest() {
        return digest.get();
    }

    @Override
    public Path folder() {
        return assembly.get().folder();
    }

    @Override
    public Origin originOf(String file) {
        return assembly.get().originOf(file).orElseGet(() -> inside(origin, file));
    }

    static Origin inside(Origin archive, String file) {
        return new Origin(archive.file() + "/" + file, 0);
    }

    static Path requireChart(Path unpacked, Origin archive) {
        if (!Files.isRegularFile(unpacked.resolve("Chart.yaml"))) {
            throw new StowageException(archive, "the archive holds no chart", "Make it with helm package.");
        }
        return unpacked;
    }

    private static ChartAssembly assemble(Workspace workspace, Origin origin, byte[] content) {
        Path root = new Archive(origin, workspace.scratch("chart"), new Archive.Budget()).unpack(content, true);
        try {
            // Helm applies the rules to a folder, but not to an archive.
            Files.deleteIfExists(requireChart(root, origin).resolve(HelmIgnore.FILE));
        } catch (IOException e) {
            throw StowageException.io("unpack " + origin, e);
        }
        return ChartAssembly.of(workspace, root, ChartListing.of(root, HelmIgnore.NONE, _ -> {}), List.of(), origin);
    }

    private static byte[] read(Path file) {
        try {
            if (Files.size(file) > Limits.ARCHIVE_BYTES) {
                throw new StowageException(
                        Origin.of(file), "the archive is larger than " + (Limits.ARCHIVE_BYTES >> 20) + " MiB", "");
            }
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw StowageException.io("read " + Origin.of(file), e);
        }
    }
}
