package dev.stowage.cli;

import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Kubeconfig;
import dev.stowage.cluster.Target;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Programs;
import dev.stowage.sandbox.Sandbox;
import io.fabric8.kubernetes.client.Config;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Which cluster, as in kubectl. */
final class ClusterFlags {
    @Option(
            names = "--kubeconfig",
            paramLabel = "FILE",
            description = "The kubeconfig. Default: KUBECONFIG, then ~/.kube/config.")
    String kubeconfig = "";

    @Option(
            names = {"--context", "--kube-context"},
            paramLabel = "NAME",
            description = "The kubeconfig's context. plan and apply take several.")
    List<String> contexts = new ArrayList<>();

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            description = "The namespace. Default: the context's.")
    String namespace = "";

    boolean isFleet() {
        return contexts.size() > 1;
    }

    private String context() {
        if (isFleet()) {
            throw new StowageException("only plan and apply take more than one --context", "Run this once for each.");
        }
        return contexts.isEmpty() ? "" : contexts.getFirst();
    }

    Target target(Session session) {
        return target(session, context());
    }

    Target target(Session session, String context) {
        Target target = Target.of(
                context, chosen -> new Cluster(Kubeconfig.load(kubeconfig, chosen, session.terminal.environment())));
        session.atEnd(target::close);
        return target;
    }

    Config config(Session session) {
        return Kubeconfig.load(kubeconfig, context(), session.terminal.environment());
    }

    /** A throwaway API server, which ends with the session. */
    static Target sandbox(Session session, Programs programs, String kubeVersion) {
        session.say("Starting a sandbox: a real API server, in which no pod runs and no webhook is called");
        Sandbox sandbox = Sandbox.start(programs, Sandbox.Options.of(kubeVersion));
        session.atEnd(sandbox::close);
        Cluster cluster = sandbox.connect();
        session.atEnd(cluster::close);
        return Target.rehearsal(cluster);
    }
}
