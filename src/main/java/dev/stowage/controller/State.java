package dev.stowage.controller;

import dev.stowage.cluster.ApiException;
import dev.stowage.engine.Outcome;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.StowageException;

/** Where a Project stands: the reason of its Ready condition, and which of kstatus's conditions go with it. */
enum State {
    APPLIED("Applied", "True", ""),
    PLANNED("Planned", "True", ""),
    SUSPENDED("Suspended", "Unknown", ""),
    PROGRESSING("Progressing", "Unknown", "Reconciling"),
    SOURCE_UNAVAILABLE("SourceUnavailable", "False", "Reconciling"),
    /** A step failed, or the cluster did not answer. */
    FAILED("Failed", "False", "Reconciling"),
    REFUSED("Refused", "False", "Stalled"),
    /** The source or the spec is at fault, or the account lacks a right. */
    INVALID("Invalid", "False", "Stalled");

    final String reason;
    final String ready;
    /** The other condition that is true, or empty. */
    final String also;

    State(String reason, String ready, String also) {
        this.reason = reason;
        this.ready = ready;
        this.also = also;
    }

    boolean isReady() {
        return ready.equals("True");
    }

    static State of(Outcome outcome, boolean onlyPlans) {
        return switch (outcome.exitCode()) {
            case 0 -> onlyPlans ? PLANNED : APPLIED;
            case 3 -> REFUSED;
            default -> outcome.ran() ? FAILED : INVALID;
        };
    }

    static State of(StowageException failure) {
        if (failure instanceof ApiException api && !api.isForbidden()) {
            return FAILED;
        }
        return failure.toFinding().severity() == Finding.Severity.REFUSAL ? REFUSED : INVALID;
    }
}
