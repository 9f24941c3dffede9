package dev.stowage.read.gitops;

import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;

/** A feature of the other tool that Stowage does not have. */
public final class UnsupportedException extends StowageException {

    public UnsupportedException(Origin origin, String what, String remedy) {
        super(origin, what + " is not supported", remedy);
    }

    @Override
    protected String rule() {
        return "unsupported";
    }
}
