package dev.stowage.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.manifest.Limits;
import dev.stowage.programs.Command;
import dev.stowage.testing.Cli;
import dev.stowage.testing.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Input past each limit is refused in words, by a process with little memory. Each case prints how long it took. */
class LimitsTest {
    @TempDir
    Path folder;

    private void assertRefused(Path input, String words) {
        long started = System.nanoTime();
        Command.Result result = Cli.process(Map.of(), "-Xmx256m")
                .args("render", input.toString(), "--offline")
                .run();
        System.out.printf("refused in %d ms: %s%n", (System.nanoTime() - started) / 1_000_000, words);
        assertThat(result.errors()).contains(words).doesNotContain("\tat ");
        assertThat(result.exitCode()).isEqualTo(1);
    }

    private Path file(String content) {
        return Tree.add(folder, "input.yaml", content).resolve("input.yaml");
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
    }

    /** Entries of zeros, each under the same header. */
    private Path archive(int entries, byte type, int megabytes) throws IOException {
        TarArchiveEntry entry = new TarArchiveEntry("chart/file", type);
        entry.setSize((long) megabytes << 20);
        byte[] header = new byte[512];
        entry.writeEntryHeader(header);
        Path file = folder.resolve("chart.tgz");
        try (var out = new GZIPOutputStream(Files.newOutputStream(file))) {
            for (int i = 0; i < entries; i++) {
                out.write(header);
                for (int written = 0; written < megabytes; written++) {
                    out.write(new byte[1 << 20]);
                }
            }
        }
        return file;
    }

    @Test
    void size() throws IOException {
        Path file = Files.write(
                folder.resolve("large.yaml"), "#".repeat(Limits.FILE_BYTES + 1).getBytes(UTF_8));
        assertRefused(file, "the file is larger than 64 MiB");
        assertRefused(file("a: " + "x".repeat(Limits.FILE_BYTES - 10)), "the document is larger than 16 MiB");
    }

    @Test
    void nesting() {
        assertRefused(file("a: " + "[".repeat(1_000_000)), "nested more than 200 deep");
        assertRefused(file("{\"a\":".repeat(1_000_000)), "nested more than 200 deep");
    }

    @Test
    void aliases() {
        assertRefused(
                file("a0: &a0 {}\n" + lines(40, i -> "a%d: &a%d {x: *a%d, z: *a%d}".formatted(i + 1, i + 1, i, i))),
                "aliases expand to more than");
        assertRefused(
                file("a: &a " + "x".repeat(1 << 20) + "\nb:\n" + "- *a\n".repeat(10_000)),
                "aliases expand to more than");
        String modest = "---\na0: &a0 []\n" + lines(15, i -> "a%d: &a%d [*a%d, *a%d]".formatted(i + 1, i + 1, i, i));
        assertRefused(file(modest.repeat(1000)), "aliases expand to more than");
    }

    @Test
    void archives() throws IOException {
        assertRefused(archive(3, TarConstants.LF_NORMAL, 100), "more than 256 MiB");
        assertRefused(archive(Limits.ARCHIVE_ENTRIES + 1, TarConstants.LF_NORMAL, 0), "or 50000 files");
        assertRefused(archive(1, TarConstants.LF_GNUTYPE_LONGNAME, 200), "headers are too long");
    }

    @Test
    void units() {
        assertRefused(
                Tree.add(folder, "stowage.yaml", "units: [{path: .}, {path: .}]"),
                "projects include one another without end");
    }
}
