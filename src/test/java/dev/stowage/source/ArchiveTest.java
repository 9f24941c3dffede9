package dev.stowage.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stowage.manifest.Limits;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchiveTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @ValueSource(strings = {"../out", "a/../../out", "up>.. up/out", "up>..", "here>. up>here/..", "a>b b>../x"})
    void nothingLeadsOutside(String entries) throws IOException {
        assertThatThrownBy(() -> unpack(archive(0, entries.split(" ")))).isInstanceOf(StowageException.class);
        assertThat(root.resolve("out")).doesNotExist();
    }

    @Test
    void linksThatStayInsideAreKept() throws IOException {
        assertThat(unpack(archive(0, "link>a/file", "./a/file")).resolve("link"))
                .isRegularFile();
    }

    @Test
    void anOversizedEntryIsRefusedBeforeItIsWritten() {
        assertThatThrownBy(() -> unpack(archive(Limits.ARCHIVE_BYTES + 1, "big")))
                .hasMessageContaining("more than 256 MiB");
        assertThat(root.resolve("into/big")).doesNotExist();
    }

    @Test
    void otherContentIsNamedAsSuch() {
        assertThatThrownBy(() -> unpack(new byte[] {'<', 'h', '>'})).hasMessageStartingWith("x.tgz: cannot unpack");
    }

    private Path unpack(byte[] content) throws IOException {
        Path folder = Files.createDirectory(root.resolve("into")).toRealPath();
        return new Archive(new Origin("x.tgz", 0), folder, new Archive.Budget()).unpack(content, false);
    }

    /** Headers alone; {@code name>target} is a link. */
    private static byte[] archive(long size, String... entries) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(bytes)) {
            for (String text : entries) {
                String[] parts = text.split(">", -1);
                var entry = new TarArchiveEntry(
                        parts[0], parts.length > 1 ? TarConstants.LF_SYMLINK : TarConstants.LF_NORMAL, true);
                entry.setLinkName(parts.length > 1 ? parts[1] : "");
                entry.setSize(size);
                byte[] header = new byte[512];
                entry.writeEntryHeader(header);
                out.write(header);
            }
            out.write(new byte[1024]);
        }
        return bytes.toByteArray();
    }
}
