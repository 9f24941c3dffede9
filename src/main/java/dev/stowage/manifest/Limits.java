package dev.stowage.manifest;

/** Bounds on input, each well above real use. */
public final class Limits {
    public static final int FILE_BYTES = 64 << 20;
    /** The API server takes 3 MiB of JSON; indented YAML needs several times that. */
    public static final int DOCUMENT_CHARS = 16 << 20;

    public static final int NESTING = 200;
    /** Nodes that the aliases of one file may expand to. */
    public static final int ALIASED_NODES = 1_000_000;

    public static final long ARCHIVE_BYTES = 256L << 20;
    public static final int ARCHIVE_ENTRIES = 50_000;
    /** Units that define units that define units. */
    public static final int UNIT_DEPTH = 32;

    private Limits() {}
}
