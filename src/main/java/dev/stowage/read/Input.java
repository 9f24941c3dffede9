package dev.stowage.read;

import dev.stowage.manifest.Document;
import dev.stowage.manifest.Manifests;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Yaml;
import dev.stowage.programs.Lazy;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * One PATH, and what the user said about it.
 *
 * @param path for standard input, the working folder with the name {@code -}
 * @param name for its unit, if it makes only one
 * @param namespace the default; asking may open the kubeconfig
 * @param documents the content of a file or of standard input, parsed once; empty for a folder or an archive
 */
public record Input(
        Path path,
        Origin origin,
        String name,
        Supplier<String> namespace,
        Values values,
        Supplier<List<Document>> documents) {

    public static Input of(Path path, String name, Supplier<String> namespace, Values values) {
        boolean text =
                !Files.isDirectory(path) && (Manifests.isManifestFile(path) || !(isArchive(path) || isZip(path)));
        return new Input(
                path,
                Origin.of(path),
                name,
                namespace,
                values,
                new Lazy<>(() -> text ? Yaml.documents(path) : List.of()));
    }

    /** Such as Terraform's saved plan. A pipe is left unread, since it can be read only once. */
    public static boolean isZip(Path path) {
        if (!Files.isRegularFile(path)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(path)) {
            return Arrays.equals(in.readNBytes(4), new byte[] {'P', 'K', 3, 4});
        } catch (IOException e) {
            throw StowageException.io("read " + Origin.of(path), e);
        }
    }

    static boolean isArchive(Path path) {
        return path.toString().endsWith(".tgz") || path.toString().endsWith(".tar.gz");
    }

    public String fileName() {
        return String.valueOf(path.toAbsolutePath().normalize().getFileName());
    }
}
