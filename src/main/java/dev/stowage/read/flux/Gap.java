package dev.stowage.read.flux;

import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.source.MissingSourceException;

/** Something that only the real cluster has. A rehearsal reports it as it does a source that it cannot fetch. */
final class Gap extends StowageException {

    Gap(Origin origin, String problem, String remedy) {
        super(origin, problem, remedy);
    }

    @Override
    protected String rule() {
        return MissingSourceException.RULE;
    }
}
