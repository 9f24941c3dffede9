package dev.stowage.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Turns a user's file into text: UTF-8, unless a byte order mark says otherwise. */
public final class Text {
    private Text() {}

    public static String read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            requireSize(Files.size(file), Origin.of(file));
            return read(in, Origin.of(file));
        } catch (IOException e) {
            throw StowageException.io("read " + Origin.of(file), e);
        }
    }

    public static String read(InputStream in, Origin origin) throws IOException {
        BOMInputStream marked = BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
        Charset charset = marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : UTF_8;
        byte[] content = marked.readNBytes(Limits.FILE_BYTES + 1);
        requireSize(content.length, origin);
        String text = new String(content, charset);
        ByteBuffer bytes = ByteBuffer.wrap(content);
        try {
            // A strict decoder needs three times the memory, so it is asked only where something was replaced.
            return text.indexOf('\uFFFD') < 0
                    ? text
                    : charset.newDecoder().decode(bytes).toString();
        } catch (CharacterCodingException e) {
            int line = (int) charset.decode(bytes.flip())
                            .chars()
                            .filter(c -> c == '\n')
                            .count()
                    + 1;
            throw new StowageException(
                    origin.atLine(line), "the text is not valid " + charset, "Save the file as UTF-8.");
        }
    }

    private static void requireSize(long bytes, Origin origin) {
        if (bytes > Limits.FILE_BYTES) {
            throw new StowageException(
                    origin,
                    "the file is larger than " + (Limits.FILE_BYTES >> 20) + " MiB",
                    "Split it into several files.");
        }
    }
}
