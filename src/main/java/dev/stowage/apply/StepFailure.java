package dev.stowage.apply;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.StowageException;

/** A step that failed, with what the cluster had to say about it. */
final class StepFailure extends StowageException {
    private final transient Finding finding;

    StepFailure(Finding finding) {
        super(finding.message(), finding.remedy());
        this.finding = finding;
    }

    @Override
    public Finding toFinding() {
        return finding;
    }
}
