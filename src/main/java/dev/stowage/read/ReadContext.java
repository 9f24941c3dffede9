package dev.stowage.read;

import dev.stowage.cluster.Target;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Redactor;
import dev.stowage.programs.Programs;
import dev.stowage.source.Sources;
import java.util.List;
import java.util.function.Consumer;

/**
 * What readers and expanders may use.
 *
 * @param redactor must be told of each secret value that a reader hands on
 * @param findings takes findings from any thread; an error among them stops the run before its first write
 * @param variant the value of {@code --target}, or empty
 * @param arguments the values of {@code --arg}
 * @param crdsOnly whether the run takes nothing but CRDs
 */
public record ReadContext(
        Programs programs,
        Sources sources,
        Target target,
        Redactor redactor,
        Consumer<Finding> findings,
        String variant,
        List<String> arguments,
        boolean crdsOnly) {

    public ReadContext(
            Programs programs,
            Sources sources,
            Target target,
            Redactor redactor,
            Consumer<Finding> findings,
            String variant,
            List<String> arguments) {
        this(programs, sources, target, redactor, findings, variant, arguments, false);
    }
}
