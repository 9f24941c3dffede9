package dev.stowage.crd;

import static dev.stowage.testing.TestCluster.cluster;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Request;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Parallel;
import dev.stowage.schema.Schema;
import dev.stowage.schema.SchemaDiff;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Compares verdicts with what the real API server then does. A case is one stored object under one random change of a
 * random schema. {@code -Dcases} and {@code -Dseed} choose how many, and which.
 */
class DifferentialTest {
    private static final int CASES = Integer.getInteger("cases", 200);
    private static final int OBJECTS = 8;
    /** A rule that meets a malformed date, duration or byte string cannot be evaluated in process. */
    private static final Pattern UNPARSABLE = Pattern.compile("Invalid (date|duration|byte).* evaluating rule");

    private final AtomicLong seeds = new AtomicLong(Long.getLong("seed", 1));
    private final Map<String, Integer> counts = new ConcurrentSkipListMap<>();
    private final Queue<String> disagreements = new ConcurrentLinkedQueue<>();

    @TempDir
    Path backups;

    @Test
    void verdictsMatchTheServer() {
        Parallel.each(IntStream.range(0, 16).boxed().toList(), 16, _ -> {
            while (counts.getOrDefault("cases", 0) < CASES) {
                new Round(seeds.getAndIncrement()).play();
            }
        });
        System.out.println(counts + ", disagreements=" + disagreements.size());
        assertThat(disagreements).isEmpty();
        assertThat(counts).containsKeys("lost", "invalidated", "harmless", "migrated");
    }

    private void count(String what) {
        counts.merge(what, 1, Integer::sum);
    }

    private static Optional<String> rejection(Request request) {
        try {
            cluster().bytes(request);
            return Optional.empty();
        } catch (ApiException e) {
            return Optional.of(e.reason());
        }
    }

    /** Whether every value that was written is still there. */
    static boolean survives(JsonNode written, JsonNode read) {
        if (written.isObject()) {
            return read.isObject()
                    && written.propertyStream().allMatch(f -> survives(f.getValue(), read.path(f.getKey())));
        }
        if (written.isArray()) {
            return read.isArray()
                    && IntStream.range(0, written.size()).allMatch(i -> survives(written.get(i), read.path(i)));
        }
        return written.isNull()
                || (written.isNumber()
                        ? read.isNumber() && written.asDouble() == read.asDouble()
                        : written.equals(read));
    }

    private final class Round {
        private final long seed;
        private final RandomSchemas random;
        private final Widgets widgets = new Widgets();
        private final ObjectNode before;
        private final ObjectNode after;
        private final String version;

        Round(long seed) {
            this.seed = seed;
            random = new RandomSchemas(seed);
            before = random.object(3);
            after = random.changed(before);
            version = random.chance(0.25) ? "v2" : "v1";
        }

        private Manifest crd(ObjectNode spec, String name) {
            ObjectNode editable = spec.deepCopy();
            Json.ensure(editable, "properties", "edit").put("type", "integer");
            return Widgets.crd(widgets.group, editable, name);
        }

        void play() {
            Manifest desired = crd(after, version);
            for (Manifest crd : List.of(crd(before, "v1"), desired)) {
                if (rejection(Request.apply(widgets.crdPath(), crd.body(), "test")
                                .dryRun())
                        .isPresent()) {
                    count("schemas that the server rejects");
                    return;
                }
            }
            widgets.install(crd(before, "v1"));
            List<Manifest> stored = store();
            try {
                compare(desired, stored);
            } catch (StowageException e) {
                disagree("the upgrade failed: " + e.getMessage(), after);
            }
            cluster().bytes(Request.delete(widgets.crdPath(), ""));
        }

        private List<Manifest> store() {
            List<Manifest> stored = new ArrayList<>();
            for (int i = 0; i < 3 * OBJECTS && stored.size() < OBJECTS; i++) {
                ObjectNode spec = (ObjectNode) random.value(before);
                Manifest widget = widgets.widget("w" + i, "v1", spec.put("edit", 0));
                if (rejection(widgets.apply(widget, "author")).isEmpty()
                        && rejection(edit(widget.name(), "v1")).isEmpty()) {
                    stored.add(widget);
                } else {
                    cluster().find(Request.delete(widgets.path("v1", widget.name()), ""));
                }
            }
            return stored;
        }

        private Request edit(String name, String in) {
            return widgets.apply(widgets.widget(name, in, "edit: 1"), "editor").dryRun();
        }

        private void compare(Manifest desired, List<Manifest> stored) {
            int minor = Widgets.APIS.get().minorVersion();
            Route route = Route.of(widgets.live(), new Crd(desired.body()));
            Verdict verdict = route.diff().narrows()
                    ? new Judge(route.live(), minor, List.of(), Set.of()).judge(cluster(), route)
                    : new Verdict();
            CrdChange change = widgets.plan(desired);
            widgets.install(change.first());
            for (Manifest widget : stored) {
                if (!survives(
                        widget.body().get("spec"),
                        widgets.get(widget.name(), version).path("spec"))) {
                    disagree("the first step lost a value", widget.body());
                }
            }
            widgets.finish(
                    change,
                    finding -> change.findings().stream().anyMatch(f -> f.rule().equals(finding.rule())),
                    backups);
            count("changes");
            for (Manifest widget : stored) {
                JsonNode spec = widget.body().get("spec");
                boolean lost =
                        !survives(spec, widgets.get(widget.name(), version).path("spec"));
                Optional<String> stuck = rejection(edit(widget.name(), version));
                if (lost != verdict.lost().has(widget.id())) {
                    disagree(
                            lost
                                    ? "missed loss"
                                    : "false loss " + verdict.lost().evidence(),
                            spec);
                }
                if (!verdict.invalid().has(widget.id())
                        && stuck.filter(UNPARSABLE.asPredicate()).isPresent()) {
                    count("left to the cluster");
                } else if (stuck.isPresent() != verdict.invalid().has(widget.id())) {
                    disagree(
                            stuck.map(why -> "missed: " + why)
                                    .orElse("false " + verdict.invalid().evidence()),
                            spec);
                }
                compareCreation(
                        desired,
                        widgets.widget("fresh", version, random.chance(0.1) ? random.withNull(spec) : spec),
                        minor);
                count("cases");
                count(lost ? "lost" : stuck.isPresent() ? "invalidated" : "harmless");
                if (route.migrates()) {
                    count("migrated");
                }
            }
        }

        private void compareCreation(Manifest desired, Manifest fresh, int minor) {
            var findings = OwnObjects.judge(new Crd(desired.body()), fresh, null, minor);
            Request create = widgets.apply(fresh, "author").dryRun();
            Optional<String> rejected = rejection(create)
                    .or(() ->
                            survives(fresh.body(), cluster().send(create)) ? Optional.empty() : Optional.of("trimmed"));
            if (!findings.isEmpty() && rejected.isEmpty()) {
                disagree(
                        "false invalid-object " + findings.getFirst().evidence(),
                        fresh.body().get("spec"));
            } else if (findings.isEmpty() && rejected.isPresent()) {
                disagree(
                        "missed invalid-object: " + rejected.get(), fresh.body().get("spec"));
            }
        }

        private void disagree(String how, JsonNode spec) {
            disagreements.add("%nseed %d (%s): %s%n  value %s%n  change %s"
                    .formatted(
                            seed,
                            version,
                            how,
                            spec,
                            SchemaDiff.between(Schema.root(before), Schema.root(after), "").stream()
                                    .map(c -> c.path() + " " + c.what())
                                    .toList()));
        }
    }
}
