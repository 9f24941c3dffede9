package dev.stowage.source;

import dev.stowage.manifest.StowageException;

/** A source that is neither mapped nor cached, in a run that may not fetch. */
public final class MissingSourceException extends StowageException {
    public static final String RULE = "missing-source";

    public MissingSourceException(String url, String what) {
        super(
                what + " is not available offline",
                "Map it with --source " + url + "=DIR, or run once without --offline.");
    }

    @Override
    protected String rule() {
        return RULE;
    }
}
