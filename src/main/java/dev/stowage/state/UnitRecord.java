package dev.stowage.state;

import dev.stowage.cluster.Resource;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.Origin;
import dev.stowage.unit.Content;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the cluster remembers of one unit.
 *
 * @param history the latest revisions, oldest first; never empty
 * @param definitions the objects that were read as further units instead of being applied
 */
public record UnitRecord(
        UnitId id,
        Placement placement,
        Inputs inputs,
        List<Summary> history,
        List<Entry> entries,
        List<ObjectId> definitions) {

    /**
     * Where the unit stands among others.
     *
     * @param project the project's id
     * @param home the namespace of the project's Lease
     * @param namespace the one its objects default to
     * @param user whom its objects are written as, or empty
     */
    public record Placement(
            String project,
            String home,
            String source,
            String namespace,
            String user,
            @Nullable UnitId parent,
            @Nullable UnitId helmRelease) {}

    /**
     * What the latest revision was rendered from.
     *
     * @param fingerprint of the unit's files, values and settings
     * @param output a digest of what they rendered to
     * @param upgrade whether charts were rendered as an upgrade
     * @param reusedValues whether values of an earlier Helm release are among them
     * @param kinds what its CRDs serve, so that this is known without a render even while the cluster does not serve them
     */
    public record Inputs(
            String fingerprint,
            String output,
            boolean upgrade,
            boolean reusedValues,
            Surroundings surroundings,
            List<Resource> kinds) {
        public static final Inputs UNKNOWN = new Inputs("", "", true, false, Surroundings.NONE, List.of());

        public Inputs with(Surroundings other) {
            return new Inputs(fingerprint, output, upgrade, reusedValues, other, kinds);
        }
    }

    /** One line of history; {@code chart} is its name and version, or empty. */
    public record Summary(int number, String time, Status status, String description, String chart) {
        public Summary as(Status other) {
            return new Summary(number, time, other, description, chart);
        }
    }

    public enum Status {
        /** A run is writing it, or was killed while it did. */
        PENDING,
        DEPLOYED,
        FAILED,
        SUPERSEDED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Summary latest() {
        return history.getLast();
    }

    public int revision() {
        return latest().number();
    }

    public boolean isDeployed() {
        return latest().status() == Status.DEPLOYED;
    }

    /** The last revision before this number that was applied whole. */
    public Optional<Summary> lastGoodBefore(int number) {
        return history.reversed().stream()
                .filter(past -> past.number() < number
                        && (past.status() == Status.DEPLOYED || past.status() == Status.SUPERSEDED))
                .findFirst();
    }

    public UnitRecord with(List<Summary> otherHistory, List<Entry> otherEntries) {
        return new UnitRecord(id, placement, inputs, otherHistory, otherEntries, definitions);
    }

    public UnitRecord with(Inputs other) {
        return new UnitRecord(id, placement, other, history, entries, definitions);
    }

    /** The unit as far as its record tells, for a run that has no source. */
    public Unit toUnit() {
        return Unit.builder(id, new Origin("the record of " + id, 0), new Content.Plain(List::of))
                .namespace(placement.namespace())
                .source(placement.source())
                .user(placement.user())
                .definedBy(placement.parent(), null)
                .helmRelease(placement.helmRelease())
                .build();
    }
}
