package dev.stowage.cli;

import dev.stowage.cluster.Target;
import dev.stowage.engine.Engine;
import dev.stowage.engine.Setup;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Programs;
import dev.stowage.unit.Options;
import dev.stowage.unit.Project;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** All that {@code plan} and {@code apply} share, so that the same flags give the same plan. */
final class SourceFlags {
    @Mixin
    InputFlags input = new InputFlags();

    @Mixin
    ClusterFlags cluster = new ClusterFlags();

    @Mixin
    ChangeFlags change = new ChangeFlags();

    @Option(names = "--sandbox", description = "Use a throwaway real API server in place of a cluster.")
    boolean sandbox;

    @Option(names = "--reuse-values", description = "Keep the values that a Helm release has, beneath those given.")
    boolean reuseValues;

    @Option(names = "--reset-values", description = "Drop the values that a Helm release was installed with.")
    boolean resetValues;

    @Option(
            names = "--parallel",
            paramLabel = "N",
            description = "How many of several contexts are changed at once. Default: 1, in their order.")
    int parallel = 1;

    Engine engine(Session session, UnaryOperator<Options> more) {
        return new Engine(setup(
                session,
                more,
                programs -> sandbox
                        ? ClusterFlags.sandbox(session, programs, input.kubeVersion)
                        : cluster.target(session)));
    }

    Setup setup(Session session, UnaryOperator<Options> more, Function<Programs, Target> target) {
        if (reuseValues && resetValues) {
            throw new StowageException("--reuse-values and --reset-values contradict each other", "Give one.");
        }
        Options options = more.apply(change.options());
        if (reuseValues || resetValues) {
            options = options.with(reuseValues ? Options.Switch.REUSE_VALUES : Options.Switch.RESET_VALUES);
        }
        Programs programs = session.programs(input.offline);
        return input.setup(session, programs, target.apply(programs), options, false);
    }

    Project read(Session session, Engine engine) {
        return engine.read(input.arguments(session, cluster.namespace));
    }
}
