package dev.stowage.crd;

import dev.stowage.cluster.Apis;
import dev.stowage.cluster.Cluster;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.schema.CrdDiff;
import dev.stowage.state.Stamp;
import dev.stowage.unit.UnitId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Decides what to do about a CRD that is already live. It writes nothing, and reads objects only if the CRD narrows. */
public final class CrdPlanner {
    /** A dead conversion webhook looks like a passing failure, and should not hold a plan up for long. */
    static final Duration PATIENCE = Duration.ofSeconds(5);

    /**
     * One CRD's part in a run.
     *
     * @param shared another unit or tool installed the live CRD
     * @param planned this run's objects of the kind
     * @param deleted the objects that this run prunes
     */
    public record Question(
            Manifest desired, JsonNode live, boolean shared, List<Manifest> planned, Set<ObjectId> deleted) {}

    private final Cluster cluster;
    private final Apis apis;

    public CrdPlanner(Cluster cluster, Apis apis) {
        this.cluster = cluster;
        this.apis = apis;
    }

    public CrdChange plan(Question question) {
        Manifest desired = question.desired();
        Route route = Route.of(new Crd(question.live()), new Crd(desired.body()));
        CrdDiff diff = route.diff();
        List<String> summary = diff.lines();
        List<Finding> findings = new ArrayList<>();
        if (question.shared() && !diff.changes().isEmpty() && !Interim.leadsTo(route.live(), desired)) {
            Age age = Age.of(route.desired(), route.live());
            Optional<UnitId> owner = Stamp.unitOf(question.live().path("metadata"));
            if (age.order() == Age.Order.OLDER) {
                return new CrdChange(
                        null, null, List.of(), List.of(older(owner, age).about(desired)));
            }
            if (age.order() == Age.Order.UNKNOWN && owner.isPresent()) {
                findings.add(conflict(owner.get(), summary).about(desired));
            }
        }
        Optional<Finding> impossible = malformed(route.desired()).or(() -> immutable(route));
        if (impossible.isPresent()) {
            return new CrdChange(null, null, summary, List.of(impossible.get().about(desired)));
        }
        if (!diff.narrows()) {
            return new CrdChange(desired, null, summary, findings);
        }
        List<String> faults = Rehearsal.faults(desired, cluster);
        if (!faults.isEmpty()) {
            findings.add(Finding.refusal(OwnObjects.INVALID, "the API server rejects it")
                    .about(desired)
                    .evidence(Lines.first(faults))
                    .remedy("Correct the CRD."));
            return new CrdChange(null, null, summary, findings);
        }
        Judge judge = new Judge(route.live(), apis.minorVersion(), question.planned(), question.deleted());
        Verdict verdict = judge.judge(cluster.patient(PATIENCE), route);
        verdict.findings(route).forEach(finding -> findings.add(finding.about(desired)));
        if (route.strandsObjects() && verdict.objects() > 0) {
            return new CrdChange(null, null, summary, findings);
        }
        Narrowing last = new Narrowing(question, route, apis.minorVersion(), verdict.objects());
        Manifest first =
                route.bypassesWebhook() ? Interim.unchanged(desired, route) : Interim.of(desired, route, cluster);
        return new CrdChange(first, last, summary, findings);
    }

    private static Finding older(Optional<UnitId> owner, Age age) {
        String installer = owner.map(unit -> "unit " + unit.name()).orElse("another tool");
        return Finding.note(
                        CrdCopies.CONFLICT,
                        "left alone: this copy is older than the live one, which " + installer + " installed: "
                                + age.reason())
                .remedy("To apply it all the same, give --allow crd-conflict=NAME or name its unit in crdOwners.");
    }

    private static Finding conflict(UnitId owner, List<String> summary) {
        return Finding.refusal(
                        CrdCopies.CONFLICT,
                        "unit " + owner.name() + " installed a different copy, and neither is known to be newer")
                .evidence(Lines.first(summary))
                .remedy("Keep the live copy with --crds skip, or replace it with --allow crd-conflict.");
    }

    private static Optional<Finding> malformed(Crd crd) {
        long stored = crd.versions().stream()
                .filter(version -> Json.isTrue(version, "storage"))
                .count();
        return stored == 1
                ? Optional.empty()
                : Optional.of(Finding.refusal(OwnObjects.INVALID, stored + " of its versions have storage: true")
                        .remedy("Set it on exactly one entry of spec.versions."));
    }

    private static Optional<Finding> immutable(Route route) {
        Crd live = route.live();
        Crd desired = route.desired();
        if (live.namespaced() == desired.namespaced() && live.kind().equals(desired.kind())) {
            return Optional.empty();
        }
        String change = live.namespaced() == desired.namespaced()
                ? "kind would change from " + live.kind() + " to " + desired.kind()
                : "scope would change from " + (live.namespaced() ? "Namespaced to Cluster" : "Cluster to Namespaced");
        return Optional.of(Finding.refusal(
                        Verdict.DATA_LOSS, "its " + change + ", which takes deleting the CRD and all its objects")
                .remedy("Stowage never recreates a CRD. Save its objects, delete it yourself, then apply again."));
    }
}
