package dev.stowage.crd;

import dev.stowage.cluster.ApiException;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.StowageException;
import dev.stowage.schema.Change;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the {@link Judge} found, and its wording. It names paths and never values, which may be secret. */
final class Verdict {
    static final String DATA_LOSS = "crd-data-loss";
    static final String INVALIDATES = "crd-invalidates";
    static final String NARROWS = "crd-narrows";

    private final Tally lost = new Tally();
    private final Tally dropped = new Tally();
    private final Tally invalid = new Tally();
    private final Tally tolerated = new Tally();
    private final List<String> versionsRead = new ArrayList<>();
    private long objects;
    private boolean allAtRisk;
    private @Nullable StowageException unreadable;

    /** Objects that lose a value which someone set. */
    Tally lost() {
        return lost;
    }

    /** Objects that lose status or a default. */
    Tally dropped() {
        return dropped;
    }

    /** Objects whose next edit fails. */
    Tally invalid() {
        return invalid;
    }

    /** Objects with a value that passes only as long as it is left alone. */
    Tally tolerated() {
        return tolerated;
    }

    void startPass(String version) {
        versionsRead.add(version);
    }

    void count(long more) {
        objects += versionsRead.size() == 1 ? more : 0;
    }

    void unreadable(StowageException cause) {
        unreadable = cause;
    }

    boolean isComplete() {
        return unreadable == null;
    }

    long objects() {
        return objects;
    }

    List<String> versionsRead() {
        return versionsRead;
    }

    boolean harms(ObjectId id) {
        return lost.has(id) || invalid.has(id) || allAtRisk;
    }

    boolean harmsOthersThan(Verdict earlier) {
        return !earlier.lost.hasAll(lost) || !earlier.invalid.hasAll(invalid);
    }

    List<Finding> findings(Route route) {
        List<Finding> findings = new ArrayList<>();
        if (objects > 0 && route.needsReleaseBetween()) {
            allAtRisk = true;
            findings.add(releaseBetween(route));
        }
        findings.addAll(findings(route.live().name()));
        if (findings.isEmpty()) {
            String reason = objects == 0 ? "it has no objects" : "that harms none of its " + Lines.objects(objects);
            List<String> changes = route.diff().only(Change.Effect.NARROWING).lines();
            findings.add(Finding.note(NARROWS, "the CRD narrows, but " + reason)
                    .evidence(Lines.first(changes.subList(0, Math.min(3, changes.size())), changes.size())));
        }
        return findings;
    }

    List<Finding> findings(String crd) {
        List<Finding> findings = new ArrayList<>();
        if (unreadable != null) {
            findings.add(
                    Finding.refusal(DATA_LOSS, "its objects cannot be listed, so the change cannot be shown to be safe")
                            .evidence(List.of(unreadable.toFinding().message()))
                            .remedy(remedy(unreadable)));
        }
        if (lost.count() > 0) {
            findings.add(Finding.refusal(DATA_LOSS, Lines.objects(lost.count()) + " would lose values")
                    .evidence(lost.evidence())
                    .remedy("Move or remove these values first, or install a release in between that does. "
                            + allow(DATA_LOSS, crd)));
        }
        if (invalid.count() > 0) {
            findings.add(Finding.refusal(INVALIDATES, Lines.objects(invalid.count()) + " could no longer be updated")
                    .evidence(invalid.evidence())
                    .remedy("Bring them into line first, or in this run. " + allow(INVALIDATES, crd)));
        }
        if (tolerated.count() > 0) {
            findings.add(Finding.note(
                            NARROWS,
                            "the new schema rejects values in " + Lines.objects(tolerated.count())
                                    + "; the server tolerates them until they are edited or created again")
                    .evidence(tolerated.evidence()));
        }
        if (dropped.count() > 0) {
            findings.add(Finding.note(NARROWS, Lines.objects(dropped.count()) + " will drop status or defaulted fields")
                    .evidence(dropped.evidence()));
        }
        return findings;
    }

    private Finding releaseBetween(Route route) {
        String stored = String.join(" and ", route.stored());
        String wanted = route.desired().storageVersion();
        String message = "%s stored as %s must be converted to %s by a webhook, and neither release's knows both"
                .formatted(Lines.objects(objects), stored, wanted);
        return Finding.refusal(DATA_LOSS, message)
                .remedy("First install a release that serves both %s and %s, then this one."
                        .formatted(
                                route.live().storageVersion(),
                                String.join(" or ", route.desired().versionNames())));
    }

    private static String allow(String rule, String crd) {
        return "--allow " + rule + "=" + crd + " goes ahead, after saving the objects to a file.";
    }

    static String remedy(StowageException unreadable) {
        if (!(unreadable instanceof ApiException failure)) {
            return "Set served: true on its storage version, then run this again.";
        }
        return failure.isForbidden()
                ? "Run this as a user who may list them in all namespaces."
                : "If the CRD has a conversion webhook, bring its server back; then run this again.";
    }
}
