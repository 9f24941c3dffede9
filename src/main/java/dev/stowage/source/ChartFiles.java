package dev.stowage.source;

import dev.stowage.manifest.Origin;
import java.nio.file.Path;

/** A chart with its dependencies. Both answers are computed on first use, once, and may fetch or throw. */
public interface ChartFiles {

    /** Changes whenever the chart or a dependency does, and is the same on every machine. Fetches as little as it can. */
    String digest();

    /** The unpacked chart, with every dependency a folder under {@code charts/}. It may be made of links; read only. */
    Path folder();

    /** Where the user would look for a file, given by its path relative to {@link #folder}. */
    Origin originOf(String file);
}
