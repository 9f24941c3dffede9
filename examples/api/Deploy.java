import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Kubeconfig;
import dev.stowage.cluster.Target;
import dev.stowage.engine.Engine;
import dev.stowage.engine.Outcome;
import dev.stowage.engine.Setup;
import dev.stowage.programs.Programs;
import dev.stowage.programs.Workspace;
import dev.stowage.read.Arguments;
import dev.stowage.report.Format;
import dev.stowage.report.Reports;
import dev.stowage.unit.Options;
import java.nio.file.Path;

/** Applies a path to the current context's cluster, and prints the report. */
public class Deploy {
    public static void main(String[] paths) {
        try (Workspace workspace = new Workspace(System.getenv());
                Target target = Target.of("", context -> new Cluster(Kubeconfig.load("", context, System.getenv())))) {
            Setup setup = Setup.of(new Programs(workspace, true, System.err::println), target, Options.DEFAULTS);
            Engine engine = new Engine(setup);
            Outcome outcome = engine.apply(engine.read(Arguments.of(Path.of(paths[0]), "", "")));
            System.out.print(Format.TEXT.write(Reports.of("apply", outcome, setup.redactor(), false), false));
        }
    }
}
