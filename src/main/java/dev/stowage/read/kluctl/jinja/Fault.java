package dev.stowage.read.kluctl.jinja;

import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Suggestions;
import java.util.Collection;

/** A mistake in a template. The statement that meets it adds the file and line. */
final class Fault extends RuntimeException {
    private final String remedy;

    Fault(String problem) {
        this(problem, "");
    }

    Fault(String problem, String remedy) {
        super(problem, null, false, false);
        this.remedy = remedy;
    }

    static Fault unknown(String what, String name, Collection<String> known) {
        return new Fault(
                "the " + what + " '" + name + "' is unknown or not supported",
                Suggestions.didYouMean(name, known).strip());
    }

    StowageException at(Origin origin) {
        return new StowageException(origin, String.valueOf(getMessage()), remedy);
    }
}
