package dev.stowage.crd;

import dev.stowage.manifest.Crd;
import dev.stowage.schema.Schema;
import dev.stowage.schema.SchemaDiff;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One way to look at the live objects. The server prunes what it returns to the version asked for, and does not say
 * which version an object is stored in, so one change can take several.
 *
 * @param read the live version to list; empty if none is served
 * @param keeper the schema that must keep every value
 * @param before if the objects must be valid under the keeper too, the schema whose faults they have already
 */
record View(String read, Schema keeper, @Nullable Schema before) {

    static List<View> of(Route route) {
        List<View> views = new ArrayList<>(ofNarrowedVersions(route));
        Crd live = route.live();
        String storage = route.storage();
        if (!route.converts()) {
            route.stored().forEach(stored -> views.addAll(ofMove(route, stored, storage)));
        } else if (route.stored().stream().anyMatch(stored -> isWithdrawn(route, stored))) {
            String read = live.servedVersions().contains(storage) ? storage : readable(live);
            if (route.desired().version(read).isPresent()) {
                views.add(new View(read, Schema.of(route.desired(), read), Schema.of(live, read)));
            }
        }
        String last = route.desired().storageVersion();
        if (route.dropsWebhook() && !storage.equals(last)) {
            views.add(new View(readable(live, storage), Schema.of(route.desired(), last), null));
        }
        return views.isEmpty() ? List.of(counting(live)) : views;
    }

    /** Where nothing can be lost, the objects must still be counted, and within reach. */
    private static View counting(Crd crd) {
        return new View(readable(crd), Schema.ANY, null);
    }

    boolean onlyCounts() {
        return keeper.equals(Schema.ANY) && before == null;
    }

    /** For rewriting objects into the storage version that the CRD has now. */
    static List<View> ofRewrite(Crd crd) {
        Schema storage = Schema.of(crd, crd.storageVersion());
        List<View> views = crd.storedVersions().stream()
                .filter(stored -> !crd.convertsByWebhook() && !SchemaDiff.keepsAll(storage, Schema.of(crd, stored)))
                .map(stored -> new View(readable(crd, stored), storage, null))
                .toList();
        return views.isEmpty() ? List.of(counting(crd)) : views;
    }

    private static List<View> ofNarrowedVersions(Route route) {
        Crd live = route.live();
        List<View> views = new ArrayList<>();
        Set<List<JsonNode>> judged = new HashSet<>();
        for (String version : route.desired().versionNames()) {
            boolean served = live.servedVersions().contains(version)
                    && route.desired().servedVersions().contains(version);
            if (route.diff().narrowsSchema(version) && (served || route.stored().contains(version))) {
                Schema before = Schema.of(live, version);
                Schema after = Schema.of(route.desired(), version);
                String read = readable(live, version);
                boolean comparable = read.equals(version) || !live.convertsByWebhook();
                if (comparable && (!served || judged.add(List.of(before.json(), after.json())))) {
                    views.add(new View(read, after, served ? before : null));
                }
            }
        }
        return views;
    }

    /** Objects pass from one version to another unconverted, at once or at their next write. */
    private static List<View> ofMove(Route route, String from, String to) {
        Crd live = route.live();
        boolean withdrawn = isWithdrawn(route, from);
        if (from.equals(to) || (!withdrawn && to.equals(live.storageVersion()))) {
            return List.of();
        }
        Schema source = Schema.of(live, from);
        Schema target = Schema.of(route.desired(), to);
        boolean targetServed = live.servedVersions().contains(to);
        // Any other version may hide a field that the target requires.
        String fullest = readable(live, to);
        List<View> views = new ArrayList<>();
        if (withdrawn) {
            views.add(new View(fullest, target, source));
        }
        boolean seen =
                withdrawn && (targetServed ? SchemaDiff.keepsAll(Schema.of(live, to), source) : fullest.equals(from));
        if (!seen && !SchemaDiff.keepsAll(target, source)) {
            views.add(new View(readable(live, from), target, null));
        }
        return views;
    }

    private static boolean isWithdrawn(Route route, String version) {
        return route.desired().version(version).isEmpty()
                || (route.live().servedVersions().contains(version)
                        && !route.desired().servedVersions().contains(version));
    }

    private static String readable(Crd crd, String wanted) {
        return crd.servedVersions().contains(wanted) ? wanted : readable(crd);
    }

    /** The served version that is least likely to need conversion; empty if none is served. */
    static String readable(Crd crd) {
        List<String> served = crd.servedVersions();
        return served.contains(crd.storageVersion()) ? crd.storageVersion() : ApiVersions.newest(served);
    }
}
