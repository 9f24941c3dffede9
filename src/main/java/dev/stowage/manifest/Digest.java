package dev.stowage.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.cfg.JsonNodeFeature;

/** A SHA-256 over a sequence of values. Each value is prefixed by its length, so boundaries count. */
public final class Digest {
    private final MessageDigest sha = newSha256();

    /** Loaded on first use: a run that changes nothing hashes few trees. */
    private static final class Canonical {
        static final ObjectWriter WRITER = Json.MAPPER.writer().with(JsonNodeFeature.WRITE_PROPERTIES_SORTED);
    }

    public static String of(JsonNode node) {
        return new Digest().add(node).finish();
    }

    public static String of(String... texts) {
        Digest digest = new Digest();
        for (String text : texts) {
            digest.add(text);
        }
        return digest.finish();
    }

    /** The plain checksum, as {@code sha256sum} prints it. */
    public static String sha256(byte[] bytes) {
        return HexFormat.of().formatHex(newSha256().digest(bytes));
    }

    public Digest add(byte[] bytes) {
        sha.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
        sha.update(bytes);
        return this;
    }

    /**
     * For megabytes that are read at every run, to notice that they have changed: their length and two CRCs, which miss
     * an edit once in 2^64 times. It does not prove where they came from.  SHA-256 over them would be a quarter of an unchanged run.
     */
    public Digest addChecksums(byte[] bytes) {
        ByteBuffer sums = ByteBuffer.allocate(3 * Integer.BYTES).putInt(bytes.length);
        for (Checksum checksum : List.of(new CRC32(), new CRC32C())) {
            checksum.update(bytes);
            sums.putInt((int) checksum.getValue());
        }
        return add(sums.array());
    }

    public Digest add(String text) {
        return add(text.getBytes(UTF_8));
    }

    /** The order of keys does not count. */
    public Digest add(JsonNode node) {
        return add(Canonical.WRITER.writeValueAsBytes(node));
    }

    /** The first 128 bits, in hex: short enough for a label. */
    public String finish() {
        return HexFormat.of().formatHex(sha.digest(), 0, 16);
    }

    private static MessageDigest newSha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java runtime has SHA-256", e);
        }
    }
}
