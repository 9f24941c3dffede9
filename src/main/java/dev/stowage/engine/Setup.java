package dev.stowage.engine;

import dev.stowage.apply.Event;
import dev.stowage.cluster.Target;
import dev.stowage.manifest.Redactor;
import dev.stowage.programs.Programs;
import dev.stowage.source.Sources;
import dev.stowage.unit.Options;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * What one run works with. The caller closes the target and the workspace.
 *
 * @param redactor learns the run's secret values; whoever shows its findings or events must pass them through it
 * @param variant a Kluctl target, or empty
 * @param arguments that target's arguments
 */
public record Setup(
        Programs programs,
        Sources sources,
        Target target,
        Options options,
        Redactor redactor,
        String variant,
        List<String> arguments,
        Consumer<Event> events) {
    /** With no mapped sources, no target of Kluctl's and no events. */
    public static Setup of(Programs programs, Target target, Options options) {
        Redactor redactor = new Redactor();
        Sources sources = new Sources(programs, redactor, new Sources.Options(Map.of(), false, List.of(), false));
        return new Setup(programs, sources, target, options, redactor, "", List.of(), _ -> {});
    }

    public Setup with(Target other) {
        return new Setup(programs, sources, other, options, redactor, variant, arguments, events);
    }

    public Setup with(Consumer<Event> other) {
        return new Setup(programs, sources, target, options, redactor, variant, arguments, other);
    }

    public Setup with(Options other) {
        return new Setup(programs, sources, target, other, redactor, variant, arguments, events);
    }
}
