package dev.stowage.read;

import dev.stowage.unit.Unit;
import java.util.List;

/** Reads one input format. */
public interface Reader {

    /** Judges by content, cheaply: it is asked about every input. */
    boolean recognises(Input input);

    List<Unit> read(Input input, ReadContext context);
}
