package dev.stowage.cli;

import dev.stowage.engine.Engine;
import dev.stowage.engine.Outcome;
import dev.stowage.engine.Proposal;
import dev.stowage.engine.Revisions;
import dev.stowage.unit.Options;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Predicate;
import picocli.CommandLine.Mixin;

/** A command that changes units from their records, and reads no source. */
abstract class RevisionCommand implements Callable<Integer> {
    final Session session;

    @Mixin
    ClusterFlags cluster = new ClusterFlags();

    @Mixin
    OutputFlags output = new OutputFlags();

    @Mixin
    Consent consent = new Consent();

    RevisionCommand(Session session) {
        this.session = session;
    }

    Outcome apply(Options options, Function<Revisions, Proposal> change, Predicate<Proposal> agreed) {
        return new Engine(session.setup(cluster, options)).apply(engine -> change.apply(new Revisions(engine)), agreed);
    }
}
