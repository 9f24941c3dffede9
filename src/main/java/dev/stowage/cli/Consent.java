package dev.stowage.cli;

import dev.stowage.engine.Proposal;
import dev.stowage.manifest.StowageException;
import dev.stowage.plan.Change;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** Asks before anything is deleted, if there is someone to ask. */
final class Consent {
    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask before deleting or recreating.")
    boolean yes;

    boolean isGiven(Session session, Proposal proposal) {
        return isGiven(session, proposal, "");
    }

    /** Names the context, unless that is empty. */
    synchronized boolean isGiven(Session session, Proposal proposal, String context) {
        List<String> losses = proposal.plan().units().stream()
                .flatMap(unit -> Stream.concat(
                        unit.prunes().stream().map(prune -> "  delete " + prune.id()),
                        unit.writes().stream()
                                .filter(write -> write.action() == Change.Action.RECREATE)
                                .map(write -> "  recreate " + write.id())))
                .toList();
        if (yes || losses.isEmpty() || !session.terminal.interactive()) {
            return true;
        }
        session.say(
                (context.isEmpty() ? "This" : "In " + context + ", this") + " run will:\n" + String.join("\n", losses));
        if (!session.terminal.confirm("Go ahead?")) {
            throw new StowageException("declined; nothing was written", "");
        }
        return true;
    }
}
