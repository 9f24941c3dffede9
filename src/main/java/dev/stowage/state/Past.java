package dev.stowage.state;

import dev.stowage.programs.Lazy;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All that the cluster remembers of one unit, from Stowage and from Helm.
 *
 * @param version the resource version at which the record was read
 * @param helm Helm's revisions, oldest first
 * @param stored the record's latest revision, fetched on first use
 * @param helmsOwn Helm's last deployed revision and any later ones, fetched on first use
 */
public record Past(
        @Nullable UnitRecord record,
        String version,
        List<HelmRecords.Label> helm,
        Supplier<Optional<Revision>> stored,
        Supplier<List<HelmRecord>> helmsOwn) {

    public static final Past NONE = new Past(null, "", List.of(), Optional::empty, List::of);

    static Past of(
            Records.@Nullable Stored stored, List<HelmRecords.Label> helm, Records records, HelmRecords helmRecords) {
        UnitRecord record = stored == null ? null : stored.record();
        int deployed = helm.stream()
                .filter(HelmRecords.Label::wasDeployed)
                .mapToInt(HelmRecords.Label::number)
                .max()
                .orElse(0);
        return new Past(
                record,
                stored == null ? "" : stored.version(),
                helm,
                new Lazy<>(() -> record == null ? Optional.empty() : records.revision(record.id(), record.revision())),
                new Lazy<>(() -> helm.stream()
                        .filter(label -> label.number() >= deployed)
                        .flatMap(label -> helmRecords.read(label.release(), label.number()).stream())
                        .toList()));
    }

    public List<Entry> entries() {
        return record == null ? List.of() : record.entries();
    }

    /** The highest revision that either tool has made; 0 if none. */
    public int revision() {
        return Math.max(
                record == null ? 0 : record.revision(),
                helm.isEmpty() ? 0 : helm.getLast().number());
    }

    /** Whether Helm itself made the release's latest revision. */
    public boolean isHelms() {
        return !helm.isEmpty()
                && !isUninstalled()
                && (record == null || helm.getLast().number() > record.revision());
    }

    /** Whether it was installed whole and not removed since, so that the next revision is an upgrade. */
    public boolean isInstalled() {
        return !isUninstalled()
                && (helm.stream().anyMatch(HelmRecords.Label::wasDeployed)
                        || (record != null
                                && (record.inputs().upgrade()
                                        || record.lastGoodBefore(Integer.MAX_VALUE)
                                                .isPresent())));
    }

    /** Whether {@code helm uninstall} has removed it. */
    public boolean isUninstalled() {
        if (helm.isEmpty()) {
            return record != null && record.isDeployed() && record.placement().helmRelease() != null;
        }
        return helm.getLast().status().equals("uninstalled") && helm.getLast().number() == revision();
    }
}
