package dev.stowage.read;

import dev.stowage.unit.Setting;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;

/**
 * What the user asked to have read. Texts are empty when not given.
 *
 * @param paths files, folders, chart references, or {@code -} for {@code standardInput}
 * @param version of a remote chart
 * @param repository of a remote chart
 * @param expand whether objects that define units are read as units
 */
public record Arguments(
        List<String> paths,
        String name,
        String namespace,
        List<Path> valuesFiles,
        List<Setting> settings,
        String version,
        String repository,
        boolean expand,
        InputStream standardInput) {

    public static Arguments of(Path path, String name, String namespace) {
        return new Arguments(
                List.of(path.toString()),
                name,
                namespace,
                List.of(),
                List.of(),
                "",
                "",
                true,
                InputStream.nullInputStream());
    }
}
