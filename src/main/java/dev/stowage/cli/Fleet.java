package dev.stowage.cli;

import dev.stowage.cluster.Target;
import dev.stowage.engine.Engine;
import dev.stowage.engine.Outcome;
import dev.stowage.engine.Proposal;
import dev.stowage.engine.Setup;
import dev.stowage.manifest.Digest;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Parallel;
import dev.stowage.read.Arguments;
import dev.stowage.report.FleetReport;
import dev.stowage.report.Report;
import dev.stowage.unit.Options;
import dev.stowage.unit.Project;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One command on several clusters. All are planned before any is written to, and none is started once one has failed. */
final class Fleet {
    private static final int PLANNED_AT_ONCE = 4;

    /** A cluster as it was planned. It has no proposal if it could not be read or reached. */
    private record Planned(String context, Engine engine, Optional<Proposal> proposal, Report report) {
        String digest() {
            return proposal.map(own -> own.plan().digest()).orElse("");
        }

        FleetReport.Member member(boolean skipped) {
            return new FleetReport.Member(context, skipped, report);
        }
    }

    private final Session session;
    private final OutputFlags output;
    private final List<Planned> clusters;
    private final String digest;
    private final int parallel;

    /** Plans them all. They share one view of the sources, so a branch that moves meanwhile cannot set them apart. */
    Fleet(Session session, SourceFlags source, UnaryOperator<Options> options, OutputFlags output) {
        parallel = source.parallel;
        if (parallel < 1) {
            throw new StowageException("--parallel is " + parallel, "Give 1 or more.");
        }
        this.session = session;
        this.output = output;
        List<String> contexts = source.cluster.contexts;
        if (source.sandbox || Set.copyOf(contexts).size() < contexts.size() || contexts.contains("")) {
            throw new StowageException(
                    source.sandbox ? "--sandbox stands in for one cluster only" : "a --context is empty or given twice",
                    "Name each cluster once.");
        }
        Setup shared = source.setup(session, options, _ -> Target.none());
        Supplier<Arguments> arguments = source.input.repeatable(session, source.cluster.namespace);
        clusters = Parallel.map(
                contexts,
                Math.max(parallel, PLANNED_AT_ONCE),
                context -> plan(
                        context,
                        shared.with(source.cluster.target(session, context)).with(session.events(context)),
                        arguments.get()));
        digest = Digest.of(clusters.stream()
                .flatMap(one -> Stream.of(one.context(), one.digest()))
                .toArray(String[]::new));
    }

    private Planned plan(String context, Setup setup, Arguments arguments) {
        Engine engine = new Engine(setup);
        try {
            Proposal proposal = engine.plan(engine.render(engine.read(arguments)));
            return new Planned(context, engine, Optional.of(proposal), output.report(session, Outcome.of(proposal)));
        } catch (RuntimeException e) {
            return new Planned(
                    context, engine, Optional.empty(), output.report(session, StowageException.findingOf(e)));
        }
    }

    /** Returns the exit code. */
    int showPlans(boolean detailed) {
        FleetReport report =
                show(clusters.stream().map(one -> one.member(false)).toList(), digest);
        return detailed && report.status() == Report.Status.PENDING ? 2 : exitCode(report, false);
    }

    /** Returns the exit code. */
    int apply(String expected, Consent consent) {
        if (clusters.stream().anyMatch(one -> isBlocked(one.report()))) {
            return exitCode(
                    show(
                            clusters.stream()
                                    .map(one -> one.member(!isBlocked(one.report())))
                                    .toList(),
                            ""),
                    false);
        }
        if (!expected.isEmpty() && !expected.equals(digest)) {
            output.show(session, output.report(session, Proposal.changed(digest, expected)));
            return 3;
        }
        clusters.forEach(one -> consent.isGiven(session, one.proposal().orElseThrow(), one.context()));
        AtomicBoolean failed = new AtomicBoolean();
        List<FleetReport.Member> members = Parallel.map(clusters, parallel, one -> {
            if (failed.get()) {
                return one.member(true);
            }
            Report report = apply(one, expected.isEmpty() ? "" : one.digest(), consent);
            failed.compareAndSet(false, isBlocked(report));
            session.say(one.context() + ": " + report.summary());
            return new FleetReport.Member(one.context(), false, report);
        });
        return exitCode(show(members, ""), true);
    }

    /** Its turn may come long after its plan, so it is planned and judged again. */
    private Report apply(Planned cluster, String expected, Consent consent) {
        try {
            Project project = cluster.proposal().orElseThrow().plan().project();
            Outcome outcome = cluster.engine()
                    .refreshed()
                    .apply(
                            engine -> engine.plan(engine.render(project)).expecting(expected),
                            proposal -> proposal.plan().digest().equals(cluster.digest())
                                    || consent.isGiven(session, proposal, cluster.context()));
            return output.report(session, outcome);
        } catch (RuntimeException e) {
            return output.report(session, StowageException.findingOf(e));
        }
    }

    private FleetReport show(List<FleetReport.Member> members, String shownDigest) {
        FleetReport report = FleetReport.of(output.command.name(), shownDigest, members);
        output.show(session, report::write, report.merged().blocking());
        return report;
    }

    private static boolean isBlocked(Report report) {
        return !report.blocking().isEmpty();
    }

    /** 3 promises that nothing was written, which no longer holds once the first cluster's turn has come. */
    private static int exitCode(FleetReport report, boolean started) {
        return switch (report.status()) {
            case FAILED -> 1;
            case REFUSED -> started ? 1 : 3;
            default -> 0;
        };
    }
}
