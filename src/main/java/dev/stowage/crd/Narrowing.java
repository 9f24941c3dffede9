package dev.stowage.crd;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Backoff;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.StowageException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import tools.jackson.databind.node.ObjectNode;

/**
 * The second half of a CRD change: from the interim CRD to the desired one. It starts from what is live and every step
 * can be repeated, so a killed run is finished by the next.
 */
public final class Narrowing {
    private final CrdPlanner.Question question;
    private final Route planned;
    private final int kubeMinor;
    private final long objects;

    Narrowing(CrdPlanner.Question question, Route planned, int kubeMinor, long objects) {
        this.question = question;
        this.planned = planned;
        this.kubeMinor = kubeMinor;
        this.objects = objects;
    }

    /** The steps, in order. They hold no count of objects, which would change from one plan to the next. */
    public List<String> describe() {
        List<String> steps = new ArrayList<>(List.of("judge the live objects again"));
        String removed = String.join(", ", planned.removed());
        if (planned.migrates()) {
            String means = planned.converts() ? ", through the running conversion webhook" : "";
            steps.add("migrate every object to " + planned.storage() + means);
            steps.add("set storedVersions to " + planned.storage());
        }
        if (!removed.isEmpty()) {
            steps.add("repair managedFields that name " + removed);
        }
        steps.add("apply the final CRD" + (removed.isEmpty() ? "" : ", without " + removed));
        return steps;
    }

    /** Whether it must run before the operator is rolled. The kind's objects must then follow it. */
    public boolean beforeOperator() {
        return planned.early();
    }

    /** Whether an earlier run widened the CRD and stopped, perhaps with the operator half rolled. */
    public boolean resumes() {
        return Interim.leadsTo(planned.live(), question.desired());
    }

    /**
     * Runs the steps. If it throws, the interim CRD stays, and no value has been lost.
     *
     * @param applyCrd applies a form of the CRD as its unit would
     * @param allowed whether the user has overridden a refusal
     */
    public void finish(
            Cluster cluster,
            Consumer<Manifest> applyCrd,
            Predicate<Finding> allowed,
            Path backupFolder,
            Consumer<String> progress,
            Consumer<Finding> notes) {
        Manifest desired = question.desired();
        Backup backup = new Backup(backupFolder, allowed, notes);
        Route route = route(cluster);
        if (route.migrates() && !route.live().storageVersion().equals(route.storage())) {
            if (route.bypassesWebhook()) {
                stopIfUnsafe(cluster, route, backup);
                dropWebhook(cluster, desired.name());
            }
            applyCrd.accept(Interim.of(desired, route, cluster));
            route = route(cluster);
        }

        Migration migration = new Migration(cluster, route.live(), progress);
        Verdict verdict = judge(cluster, route, backup);
        if (route.migrates()) {
            migration.rewriteAll(route.desired().versionNames(), verdict.objects());
        } else if (!route.removed().isEmpty() && verdict.isComplete()) {
            migration.repair(route.desired().versionNames());
        }
        if (!route.removed().isEmpty() && verdict.isComplete() && verdict.objects() > 0 && narrowsValues(route)) {
            // Others may have written while the objects were rewritten.
            judgeAgain(cluster, route, backup, verdict);
        }
        if (route.dropsWebhook()) {
            dropWebhook(cluster, desired.name());
        }
        applyCrd.accept(desired);
        if (!route.removed().isEmpty() && Math.max(objects, verdict.objects()) > 0 && !route.early()) {
            repairStragglers(cluster, progress, notes);
        }
    }

    private Route route(Cluster cluster) {
        Crd live = new Crd(cluster.send(
                Request.get(Resource.CRDS.path("", question.desired().name()))));
        awaitServed(cluster, live);
        return Route.of(live, new Crd(question.desired().body()));
    }

    /** A busy server takes up the versions of the interim CRD a little after it has stored them. */
    private void awaitServed(Cluster cluster, Crd live) {
        Backoff backoff = new Backoff(Duration.ofSeconds(60));
        for (String version : live.servedVersions()) {
            Request first = Request.get(Resource.of(live, version).collection(""))
                    .with("limit", "1")
                    .metadataList();
            boolean served = planned.live().servedVersions().contains(version);
            while (!served) {
                served = isServed(cluster, first) || !backoff.pause();
            }
        }
    }

    /** Any other failure is for the judging to report. */
    private static boolean isServed(Cluster cluster, Request list) {
        try {
            return cluster.find(list.patience(Duration.ZERO)).isPresent();
        } catch (ApiException _) {
            return true;
        }
    }

    private Verdict judge(Cluster cluster, Route route, Backup backup) {
        Verdict verdict = judge().judge(cluster, route);
        backup.clear(cluster, route.live(), verdict, findings(verdict));
        return verdict;
    }

    /** Objects may have appeared since the plan found none. */
    private void stopIfUnsafe(Cluster cluster, Route route, Backup backup) {
        if (route.needsReleaseBetween()) {
            Verdict verdict = judge().judge(cluster, route);
            backup.clear(cluster, route.live(), verdict, about(verdict.findings(route)));
        }
    }

    private void judgeAgain(Cluster cluster, Route route, Backup backup, Verdict earlier) {
        Verdict verdict = judge().judge(cluster, route);
        if (!verdict.isComplete() || verdict.harmsOthersThan(earlier)) {
            backup.clear(cluster, route.live(), verdict, findings(verdict));
        }
    }

    private static boolean narrowsValues(Route route) {
        return route.desired().versionNames().stream().anyMatch(route.diff()::narrowsSchema);
    }

    private Judge judge() {
        return new Judge(
                planned.live(), kubeMinor, beforeOperator() ? question.planned() : List.of(), question.deleted());
    }

    private List<Finding> findings(Verdict verdict) {
        return about(verdict.findings(question.desired().name()));
    }

    private List<Finding> about(List<Finding> findings) {
        return findings.stream()
                .map(finding -> finding.about(question.desired()))
                .toList();
    }

    /** An apply would leave the CA bundle that an injector owns, and the server rejects that without a webhook. */
    private static void dropWebhook(Cluster cluster, String name) {
        ObjectNode patch = Json.object();
        Json.ensure(patch, "spec", "conversion").put("strategy", "None").putNull("webhook");
        cluster.bytes(Request.mergePatch(Resource.CRDS.path("", name), patch).metadataOnly());
    }

    /** Clients could write through the old version until a moment ago. */
    private void repairStragglers(Cluster cluster, Consumer<String> progress, Consumer<Finding> notes) {
        Crd crd = new Crd(question.desired().body());
        try {
            new Migration(cluster, crd, progress).repair(crd.versionNames());
        } catch (StowageException e) {
            notes.accept(
                    Finding.warning(Verdict.NARROWS, "some objects' managedFields may still name a removed version")
                            .about(question.desired())
                            .evidence(List.of(e.toFinding().message()))
                            .remedy("Run: stowage crd migrate " + crd.name()));
        }
    }
}
