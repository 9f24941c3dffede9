package dev.stowage.crd;

import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Json;
import dev.stowage.schema.Change;
import dev.stowage.schema.CrdDiff;
import dev.stowage.schema.Schema;
import dev.stowage.schema.SchemaDiff;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.semver4j.Semver;

/**
 * How one copy of a CRD stands to another.
 *
 * @param reason what decided it, with the first copy's side first
 */
record Age(Order order, String reason) {
    enum Order {
        OLDER,
        SAME,
        NEWER,
        UNKNOWN
    }

    private static final String APP_VERSION = "app.kubernetes.io/version";
    private static final String GENERATOR_VERSION = "controller-gen.kubebuilder.io/version";

    static Age of(Crd one, Crd other) {
        if (one.namespaced() != other.namespaced() || !one.kind().equals(other.kind())) {
            return new Age(Order.UNKNOWN, "their scopes or kinds differ");
        }
        return byMarks(one, other)
                .or(() -> byVersion("newest API version", one, other, crd -> ApiVersions.newest(crd.versionNames())))
                .or(() -> byVersion("storage version", one, other, Crd::storageVersion))
                .or(() -> byCover("fields", keepsAll(one, other), keepsAll(other, one)))
                .or(() -> byVersion("oldest API version", one, other, crd -> ApiVersions.oldest(crd.servedVersions())))
                .orElseGet(() -> byValues(one, other));
    }

    private static Optional<Age> byMarks(Crd one, Crd other) {
        Map<String, String> theirs = marks(other);
        for (var mark : marks(one).entrySet()) {
            String their = theirs.getOrDefault(mark.getKey(), mark.getValue());
            // Each chart that bundles a CRD may label it with a version of its own.
            boolean comparable = !mark.getKey().equals(APP_VERSION) || app(one).equals(app(other));
            int order = comparable && !their.equals(mark.getValue()) ? compare(mark.getValue(), their) : 0;
            if (order != 0) {
                return ranked(order, mark.getKey() + " " + mark.getValue() + " against " + their);
            }
        }
        return Optional.empty();
    }

    private static int compare(String one, String other) {
        Semver mine = version(one);
        Semver theirs = version(other);
        return mine == null || theirs == null ? 0 : mine.compareTo(theirs);
    }

    private static @Nullable Semver version(String text) {
        return Semver.isValid(text) ? Semver.parse(text) : Semver.coerce(text);
    }

    /** A project's own marks come before the general one. */
    private static Map<String, String> marks(Crd crd) {
        Map<String, String> marks = new TreeMap<>(
                Comparator.comparing((String key) -> key.equals(APP_VERSION)).thenComparing(key -> key));
        marks.putAll(Json.textMap(crd.body(), "metadata", "labels"));
        marks.putAll(Json.textMap(crd.body(), "metadata", "annotations"));
        marks.entrySet()
                .removeIf(mark -> !mark.getKey().matches("(.*/)?(bundle-|crd-|schema-)?version")
                        || mark.getKey().equals(GENERATOR_VERSION)
                        || !mark.getValue().matches("v?\\d{1,9}(\\.\\d{1,9}){0,2}([-+].*)?"));
        return marks;
    }

    private static String app(Crd crd) {
        return Json.text(crd.body(), "metadata", "labels", "app.kubernetes.io/name");
    }

    private static Optional<Age> byVersion(String what, Crd one, Crd other, Function<Crd, String> version) {
        String mine = version.apply(one);
        String theirs = version.apply(other);
        return ranked(ApiVersions.BY_AGE.compare(mine, theirs), what + " " + mine + " against " + theirs);
    }

    private static boolean keepsAll(Crd keeper, Crd other) {
        return other.versionNames().stream()
                .filter(keeper.versionNames()::contains)
                .allMatch(version -> SchemaDiff.keepsAll(Schema.of(keeper, version), Schema.of(other, version)));
    }

    private static Optional<Age> byCover(String what, boolean covers, boolean covered) {
        return ranked(Boolean.compare(covers, covered), (covers ? "it has more " : "it has fewer ") + what);
    }

    private static Age byValues(Crd one, Crd other) {
        CrdDiff diff = CrdDiff.between(other, one);
        if (diff.changes().stream().allMatch(change -> change.effect() == Change.Effect.COSMETIC)) {
            return new Age(Order.SAME, "");
        }
        return byCover(
                        "allowed values",
                        !diff.narrows(),
                        !CrdDiff.between(one, other).narrows())
                .orElse(new Age(Order.UNKNOWN, "neither schema covers the other"));
    }

    private static Optional<Age> ranked(int order, String reason) {
        return order == 0 ? Optional.empty() : Optional.of(new Age(order > 0 ? Order.NEWER : Order.OLDER, reason));
    }
}
