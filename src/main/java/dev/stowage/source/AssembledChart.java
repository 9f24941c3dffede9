package dev.stowage.source;

import dev.stowage.manifest.Origin;
import dev.stowage.programs.Lazy;
import java.nio.file.Path;

/** A chart that is hashed and assembled only when asked, since a rerun needs no more than its digest. */
abstract sealed class AssembledChart implements ChartFiles permits FolderChart, PackedChart {
    private final Lazy<String> digest = new Lazy<>(this::hash);
    private final Lazy<ChartAssembly> assembly = new Lazy<>(this::assemble);

    abstract String hash();

    abstract ChartAssembly assemble();

    /** For a file that no dependency brought. */
    abstract Origin originOfOwn(String file);

    @Override
    public final String digest() {
        return digest.get();
    }

    @Override
    public final Path folder() {
        return assembly.get().folder();
    }

    @Override
    public final Origin originOf(String file) {
        return assembly.get().originOf(file).orElseGet(() -> originOfOwn(file));
    }
}
