package dev.stowage.crd;

import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Manifest;
import dev.stowage.schema.CrdDiff;
import dev.stowage.unit.UnitId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Picks one of the copies of a CRD that several units of a run bundle. */
public final class CrdCopies {
    static final String CONFLICT = "crd-conflict";

    public record Copy(UnitId unit, Manifest manifest) {
        Crd crd() {
            return new Crd(manifest.body());
        }

        @Override
        public String toString() {
            return unit.name() + " (" + manifest.origin() + ")";
        }
    }

    /** Under a conflict the winner is the first copy that no other is newer than. */
    public record Choice(Copy winner, List<Finding> findings) {}

    private CrdCopies() {}

    /**
     * Of equal copies, the first wins.
     *
     * @param crdOwners from a CRD's name or group to the unit whose copy counts
     */
    public static Choice choose(List<Copy> copies, Map<String, String> crdOwners) {
        Optional<Copy> owned = owned(copies, crdOwners);
        if (owned.isPresent()) {
            return new Choice(owned.get(), List.of());
        }
        Copy winner = copies.getFirst();
        for (Copy copy : copies) {
            if (age(copy, winner).order() == Age.Order.NEWER) {
                winner = copy;
            }
        }
        List<Finding> findings = new ArrayList<>();
        for (Copy copy : copies) {
            Age age = age(copy, winner);
            if (age.order() == Age.Order.OLDER) {
                String message = "this copy is older than " + winner.unit().name() + "'s, which is used: ";
                findings.add(Finding.note(CONFLICT, message + age.reason())
                        .about(copy.manifest())
                        .in(copy.unit().name()));
            } else if (age.order() != Age.Order.SAME) {
                findings.add(conflict(winner, copy));
            }
        }
        return new Choice(winner, findings);
    }

    private static Age age(Copy one, Copy other) {
        return one.manifest().body().equals(other.manifest().body())
                ? new Age(Age.Order.SAME, "")
                : Age.of(one.crd(), other.crd());
    }

    private static Optional<Copy> owned(List<Copy> copies, Map<String, String> crdOwners) {
        Crd crd = copies.getFirst().crd();
        String owner = crdOwners.getOrDefault(
                crd.name(), crdOwners.getOrDefault(crd.kind().group(), ""));
        return copies.stream().filter(copy -> copy.unit().isCalled(owner)).findFirst();
    }

    private static Finding conflict(Copy winner, Copy other) {
        List<String> evidence = new ArrayList<>(List.of("from " + winner + " to " + other + ":"));
        evidence.addAll(Lines.first(CrdDiff.between(winner.crd(), other.crd()).lines()));
        String message = "%s and %s bundle different copies, and neither is known to be newer"
                .formatted(winner.unit().name(), other.unit().name());
        return Finding.refusal(CONFLICT, message)
                .about(other.manifest())
                .in(other.unit().name())
                .evidence(evidence)
                .remedy("Say whose copy counts in stowage.yaml, as in crdOwners: {%s: %s}."
                        .formatted(winner.crd().name(), winner.unit().name()));
    }
}
