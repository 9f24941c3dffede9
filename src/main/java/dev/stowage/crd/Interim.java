package dev.stowage.crd;

import dev.stowage.cluster.Cluster;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.schema.Schema;
import dev.stowage.schema.SchemaUnion;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The CRD that stands between two releases: it serves, keeps and accepts what either does, so it loses nothing. */
final class Interim {
    /** Tells a later run that an upgrade stopped half-way, and where it was going. */
    static final String MARK = "stowage.dev/interim";

    private Interim() {}

    static boolean leadsTo(Crd live, Manifest desired) {
        String mark = Json.text(live.body(), "metadata", "annotations", MARK);
        return !mark.isEmpty() && mark.equals(goal(desired));
    }

    private static String goal(Manifest desired) {
        return Digest.of(desired.body().at("/spec/versions")).substring(0, 16);
    }

    static Manifest of(Manifest desired, Route route, Cluster cluster) {
        Manifest interim = of(desired, route);
        if (!interim.body().findValues(Schema.RULES).isEmpty()
                && !Rehearsal.faults(interim, cluster).isEmpty()) {
            // A rule that both releases have may not compile, or cost too much, under their merged types and bounds.
            return interim.edit(body -> new Crd(body)
                    .versions()
                    .forEach(version -> SchemaUnion.dropRules(Json.at(version, "schema", "openAPIV3Schema"))));
        }
        return interim;
    }

    static Manifest of(Manifest desired, Route route) {
        return desired.edit(body -> {
            Json.ensure(body, "metadata", "annotations").put(MARK, goal(desired));
            ObjectNode spec = Json.ensure(body, "spec");
            ArrayNode versions = spec.putArray("versions");
            names(route).forEach(name -> versions.add(version(name, route)));
            if (route.early() && !route.converts()) {
                spec.remove("conversion");
            } else if (route.early()) {
                keepConversion(spec, route);
            }
        });
    }

    /** The live CRD, under the desired one's name and marks. */
    static Manifest unchanged(Manifest desired, Route route) {
        return desired.edit(body -> {
            Json.ensure(body, "metadata", "annotations").put(MARK, goal(desired));
            ObjectNode spec = Json.ensure(body, "spec");
            spec.set("versions", Json.at(route.live().body(), "spec", "versions"));
            keepConversion(spec, route);
        });
    }

    /** A conversion that the operator set stays the operator's. */
    private static void keepConversion(ObjectNode spec, Route route) {
        if (spec.has("conversion") || route.dropsWebhook()) {
            spec.set("conversion", Json.at(route.live().body(), "spec", "conversion"));
        }
    }

    /** Versions that only the new webhook can convert wait for the final CRD. */
    private static Set<String> names(Route route) {
        Set<String> names = new LinkedHashSet<>(route.live().versionNames());
        names.addAll(route.early() ? List.of(route.storage()) : route.desired().versionNames());
        return names;
    }

    private static ObjectNode version(String name, Route route) {
        List<Crd> definers = Stream.of(route.desired(), route.live())
                .filter(crd -> crd.version(name).isPresent())
                .toList();
        ObjectNode version = Json.object();
        for (Crd crd : definers.reversed()) {
            version = Json.merge(version, withoutSchema(crd.version(name).orElseThrow()));
        }
        if (!Json.isTrue(definers.getFirst().version(name).orElseThrow(), "deprecated")) {
            version.remove(List.of("deprecated", "deprecationWarning"));
        }
        boolean storage = name.equals(route.storage());
        List<Schema> schemas = new ArrayList<>();
        definers.forEach(crd -> schemas.add(Schema.of(crd, name)));
        if (storage && !route.converts()) {
            route.stored().stream()
                    .filter(stored -> !stored.equals(name))
                    .forEach(stored -> schemas.add(Schema.of(route.live(), stored)));
        }
        Schema union =
                schemas.stream().reduce((now, old) -> SchemaUnion.of(old, now)).orElseThrow();
        version.putObject("schema").set("openAPIV3Schema", union.json());
        boolean served = definers.stream().anyMatch(crd -> crd.servedVersions().contains(name));
        return version.put("storage", storage).put("served", served || (storage && route.migrates()));
    }

    private static ObjectNode withoutSchema(JsonNode version) {
        ObjectNode rest = Json.object().setAll((ObjectNode) version);
        rest.remove("schema");
        return rest;
    }
}
