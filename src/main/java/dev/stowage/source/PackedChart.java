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
final class PackedChart extends AssembledChart {
    private final Workspace workspace;
    private final Origin origin;
    private final Supplier<String> digest;
    private final Supplier<byte[]> content;

    PackedChart(Workspace workspace, Origin origin, Supplier<String> digest, Supplier<byte[]> content) {
        this.workspace = workspace;
        this.origin = origin;
        this.digest = digest;
        this.content = content;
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
    String hash() {
        return digest.get();
    }

    @Override
    Origin originOfOwn(String file) {
        return inside(origin, file);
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

    @Override
    ChartAssembly assemble() {
        Path root = new Archive(origin, workspace.scratch("chart"), new Archive.Budget()).unpack(content.get(), true);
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
