package dev.stowage.crd;

import dev.stowage.cluster.Cluster;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.ObjectId;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A migration outside any upgrade, after which another tool can remove a CRD's old versions. */
public final class StoredVersions {
    private final Cluster cluster;
    private final Crd crd;
    private final Verdict verdict;

    private StoredVersions(Cluster cluster, Crd crd, Verdict verdict) {
        this.cluster = cluster;
        this.crd = crd;
        this.verdict = verdict;
    }

    /** The versions other than the storage version that objects may still be stored in. */
    public static List<String> pending(Crd crd) {
        return crd.storedVersions().stream()
                .filter(version -> !version.equals(crd.storageVersion()))
                .toList();
    }

    /** Reads the objects, and writes nothing. */
    public static StoredVersions judge(Cluster cluster, Crd crd, int kubeMinor) {
        Judge judge = new Judge(crd, kubeMinor, List.of(), Set.of());
        return new StoredVersions(
                cluster, crd, judge.judge(cluster.patient(CrdPlanner.PATIENCE), crd, View.ofRewrite(crd)));
    }

    public Crd crd() {
        return crd;
    }

    public List<Finding> findings() {
        return verdict.findings(crd.name()).stream()
                .map(finding -> finding.about(new ObjectId(Kind.CRD, "", crd.name())))
                .toList();
    }

    /** With nothing pending it only repairs managedFields. Returns the number of objects written. */
    public long migrate(
            Predicate<Finding> allowed, Path backupFolder, Consumer<String> progress, Consumer<Finding> notes) {
        new Backup(backupFolder, allowed, notes).clear(cluster, crd, verdict, findings());
        // Any version older than the storage version may be the next to go.
        List<String> kept = crd.versionNames().stream()
                .filter(version -> ApiVersions.BY_AGE.compare(version, crd.storageVersion()) >= 0
                        || version.equals(View.readable(crd)))
                .toList();
        Migration migration = new Migration(cluster, crd, progress);
        return pending(crd).isEmpty() ? migration.repair(kept) : migration.rewriteAll(kept, verdict.objects());
    }
}
