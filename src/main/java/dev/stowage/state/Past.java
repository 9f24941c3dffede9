package dev.stowage.state;

import dev.stowage.manifest.Json;
import dev.stowage.programs.Lazy;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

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

    public static Past of(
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

    /** The number for a new revision. One that a killed run left pending is finished under its own. */
    public int nextRevision() {
        boolean pending = record != null && record.latest().status() == UnitRecord.Status.PENDING && !isHelms();
        return revision() + (pending ? 0 : 1);
    }

    /** The last revision before this number that either tool applied whole. */
    public Optional<Integer> lastGoodBefore(int number) {
        Stream<Integer> own = record == null
                ? Stream.empty()
                : record.lastGoodBefore(number).map(UnitRecord.Summary::number).stream();
        Stream<Integer> helms =
                helm.stream().filter(HelmRecords.Label::wasDeployed).map(HelmRecords.Label::number);
        return Stream.concat(own, helms).filter(earlier -> earlier < number).max(Comparator.naturalOrder());
    }

    /** The revision that Helm last deployed, if Helm made the latest. */
    public Optional<HelmRecord> helmsDeployed() {
        return isHelms()
                ? helmsOwn.get().stream()
                        .filter(own -> own.status().equals("deployed"))
                        .findFirst()
                : Optional.empty();
    }

    /** The values that the release was last given. */
    public ObjectNode values() {
        return (isHelms()
                        ? helmsOwn.get().stream().findFirst().map(HelmRecord::chart)
                        : stored.get().map(Revision::chart))
                .map(Revision.Chart::values)
                .orElseGet(Json::object);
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
