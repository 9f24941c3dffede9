package dev.stowage.state;

import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Json;
import dev.stowage.unit.Unit;
import dev.stowage.unit.UnitId;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The marks by which a live object is known to belong to a unit or a Helm release, and to be untouched. */
public final class Stamp {
    public static final String UNIT_LABEL = "stowage.dev/unit";
    public static final String OWNER_ANNOTATION = "stowage.dev/owner";
    public static final String KEEP_ANNOTATION = "helm.sh/resource-policy";
    /** Releases are applied under Helm's name, so that Helm can carry on without conflicts. */
    public static final String HELM_MANAGER = "helm";

    public static final String MANAGER = "stowage";

    private static final String RELEASE_NAME = "meta.helm.sh/release-name";
    private static final String RELEASE_NAMESPACE = "meta.helm.sh/release-namespace";
    /** More values than this would make a URL that proxies refuse. */
    private static final int LONGEST_SELECTOR = 64;

    private Stamp() {}

    public static void addUnit(ObjectNode metadata, UnitId unit) {
        Json.ensure(metadata, "labels").put(UNIT_LABEL, label(unit));
        Json.ensure(metadata, "annotations").put(OWNER_ANNOTATION, unit.toString());
    }

    public static void addRelease(ObjectNode metadata, UnitId release) {
        Json.ensure(metadata, "labels").put("app.kubernetes.io/managed-by", "Helm");
        Json.ensure(metadata, "annotations")
                .put(RELEASE_NAME, release.name())
                .put(RELEASE_NAMESPACE, release.namespace());
    }

    public static Optional<UnitId> unitOf(JsonNode metadata) {
        return Optional.of(Json.text(metadata, "annotations", OWNER_ANNOTATION))
                .filter(text -> !text.isEmpty())
                .map(UnitId::parse);
    }

    public static Optional<UnitId> releaseOf(JsonNode metadata) {
        return Optional.of(Json.text(metadata, "annotations", RELEASE_NAME))
                .filter(name -> !name.isEmpty())
                .map(name -> new UnitId(Json.text(metadata, "annotations", RELEASE_NAMESPACE), name));
    }

    /** The release as its objects name it: by their namespace, wherever its record is kept. */
    public static Optional<UnitId> releaseOf(Unit unit) {
        return Optional.ofNullable(unit.helmRelease()).map(release -> new UnitId(unit.namespace(), release.name()));
    }

    /** An upgrade by Helm removes the unit's stamp, and leaves only the release's. */
    public static boolean isOf(JsonNode metadata, Unit unit) {
        return unitOf(metadata)
                .map(unit.id()::equals)
                .orElseGet(
                        () -> unit.helmRelease() != null && releaseOf(metadata).equals(releaseOf(unit)));
    }

    public static String managerOf(Unit unit) {
        return unit.helmRelease() == null ? MANAGER : HELM_MANAGER;
    }

    /** Takes away the marks that say only who deployed an object. */
    public static void remove(ObjectNode metadata) {
        Json.ensure(metadata, "labels").remove(UNIT_LABEL);
        Json.ensure(metadata, "annotations")
                .remove(List.of(
                        OWNER_ANNOTATION,
                        KEEP_ANNOTATION,
                        RELEASE_NAME,
                        RELEASE_NAMESPACE,
                        "kubectl.kubernetes.io/last-applied-configuration"));
    }

    /** Selects the objects of these units, and of all others too if they are many. */
    public static String selector(Collection<UnitId> units) {
        return units.size() > LONGEST_SELECTOR
                ? UNIT_LABEL
                : units.stream().map(Stamp::label).sorted().collect(Collectors.joining(",", UNIT_LABEL + " in (", ")"));
    }

    static String label(UnitId unit) {
        return Digest.of(unit.toString()).substring(0, 16);
    }

    /**
     * Stays the same until one of the fields we applied is changed or removed: whoever does that takes the field out of
     * our entry in managedFields. Writes to status and to other fields leave it alone.
     */
    public static String mark(JsonNode metadata) {
        Digest digest = new Digest();
        boolean applied = false;
        for (JsonNode entry : metadata.path("managedFields")) {
            String manager = Json.text(entry, "manager");
            if (manager.equals(MANAGER) || manager.equals(HELM_MANAGER)) {
                applied = true;
                digest.add(Json.text(entry, "time")).add(entry.path("fieldsV1"));
            }
        }
        return applied ? digest.finish().substring(0, 16) : Json.text(metadata, "resourceVersion");
    }
}
