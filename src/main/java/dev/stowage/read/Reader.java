package dev.stowage.read;

import dev.stowage.unit.Unit;
import java.util.List;
import java.util.Optional;

/** Reads one input format. */
public interface Reader {

    /** Judges by content, cheaply: it is asked about every input. */
    boolean recognises(Input input);

    List<Unit> read(Input input, ReadContext context);

    /** The name that the input gives its project, if the format has one. Otherwise the path names it. */
    default Optional<String> projectName(Input input, ReadContext context) {
        return Optional.empty();
    }
}
