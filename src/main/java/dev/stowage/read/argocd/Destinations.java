package dev.stowage.read.argocd;

import dev.stowage.cluster.Cluster;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.read.ReadContext;
import dev.stowage.read.gitops.Catalog;
import dev.stowage.read.gitops.Definition;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells whether an Application is meant for the run's cluster. That cluster is taken for Argo CD's own (home), unless its
 * context name or address is that of another destination: the run is then away from home.
 */
final class Destinations {
    static final Place HOME = new Place("in-cluster", "https://kubernetes.default.svc");
    private static final String RULE = "other-cluster";

    /** A cluster. Either part is empty if no cluster Secret tells it. */
    record Place(String name, String server) {
        static Place of(Manifest secret) {
            Map<String, String> data = Catalog.data(secret);
            return new Place(
                    data.getOrDefault("name", "").strip(),
                    data.getOrDefault("server", "").strip());
        }

        boolean isHome() {
            return hasServer(HOME.server()) || hasServer(HOME.server() + ".cluster.local");
        }

        boolean hasServer(String other) {
            return !server.isEmpty() && plain(server).equals(plain(other));
        }

        String label() {
            return name.isEmpty() ? server : name;
        }

        private static String plain(String url) {
            return url.toLowerCase(Locale.ROOT).replaceFirst("(:443)?/*$", "");
        }
    }

    private final ReadContext context;
    private final Settings settings;
    private List<Place> registered = List.of();
    private String chosen;
    private volatile boolean away;

    Destinations(ReadContext context, Settings settings) {
        this.context = context;
        this.settings = settings;
        this.chosen = context.variant();
    }

    void refresh() {
        registered = settings.secrets("cluster").stream().map(Place::of).toList();
    }

    /** False while a cluster Secret could still change the answer. */
    boolean knows(Definition application) {
        Place place = placeOf(application);
        return place.isHome()
                || isTarget(place)
                || (!place.name().isEmpty() && !place.server().isEmpty());
    }

    void consider(List<Definition> applications) {
        away |= !chosen.equals(HOME.name())
                && Stream.concat(registered.stream(), applications.stream().map(this::placeOf))
                        .anyMatch(place -> !place.isHome() && isTarget(place))
                && !settings.hasLiveClusters();
    }

    boolean isAway() {
        return away;
    }

    boolean isHome(Definition application) {
        return placeOf(application).isHome();
    }

    boolean isHere(Definition application) {
        Place place = placeOf(application);
        return place.isHome() ? !away : isTarget(place);
    }

    /** Lets a sandbox stand in for this Application's cluster, unless the user has chosen one. */
    boolean standInFor(Definition application) {
        if (!context.target().isRehearsal() || !chosen.isEmpty()) {
            return false;
        }
        chosen = placeOf(application).label();
        return true;
    }

    void refuseAsMisplaced(Definition application) {
        context.findings()
                .accept(Finding.error(
                                RULE,
                                "it is meant for Argo CD's own cluster, and this one is the destination of other Applications")
                        .about(application.manifest())
                        .remedy("Name this cluster's Secret as a further PATH, so that it is known from the start."
                                + " If Argo CD runs in this cluster, add --target in-cluster."));
    }

    void report(List<Definition> elsewhere, boolean anyHere) {
        Map<Place, List<Definition>> byPlace = elsewhere.stream()
                .collect(Collectors.groupingBy(this::placeOf, LinkedHashMap::new, Collectors.toList()));
        byPlace.forEach((place, applications) -> {
            String message = (applications.size() == 1 ? "1 Application is" : applications.size() + " Applications are")
                    + " left out, being meant for the cluster " + place.label();
            Finding.Severity severity = !anyHere
                    ? Finding.Severity.ERROR
                    : context.target().isRehearsal() ? Finding.Severity.NOTE : Finding.Severity.WARNING;
            context.findings()
                    .accept(Finding.note(RULE, message)
                            .as(severity)
                            .at(applications.getFirst().origin())
                            .evidence(applications.stream()
                                    .limit(10)
                                    .map(application -> application.id().toString())
                                    .toList())
                            .remedy(remedy(place)));
        });
    }

    private String remedy(Place place) {
        if (context.target().isRehearsal()) {
            return "Run it again with --target " + place.label() + ".";
        }
        return place.isHome()
                ? "Run it with that cluster's --context. If Argo CD runs in this cluster, add --target in-cluster."
                : "Run it with a --context that has that cluster's name or address.";
    }

    private boolean isTarget(Place place) {
        if (context.target().isRehearsal()) {
            return !chosen.isEmpty() && (chosen.equals(place.name()) || place.hasServer(chosen));
        }
        Cluster cluster = context.target().cluster();
        return place.hasServer(cluster.server())
                || (!place.name().isEmpty() && place.name().equals(cluster.context()));
    }

    private Place placeOf(Definition application) {
        String name = Json.text(application.spec().value(), "destination", "name");
        String server = Json.text(application.spec().value(), "destination", "server");
        if (name.isEmpty() && server.isEmpty()) {
            // Reading the Application reports this.
            return HOME;
        }
        return Stream.concat(registered.stream(), Stream.of(HOME))
                .filter(place -> server.isEmpty() ? place.name().equals(name) : place.hasServer(server))
                .findFirst()
                .orElse(new Place(server.isEmpty() ? name : "", server));
    }
}
