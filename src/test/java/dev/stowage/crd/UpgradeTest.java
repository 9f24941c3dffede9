package dev.stowage.crd;

import static dev.stowage.testing.TestCluster.cluster;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Manifests;
import dev.stowage.programs.Parallel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

class UpgradeTest {
    private static final String SIZE = "size: {type: integer}";
    private static final String BOTH = SIZE + ", colour: {type: string}";

    private final Widgets widgets = new Widgets();

    @TempDir
    Path backups;

    private static List<String> refusals(CrdChange change) {
        return change.findings().stream()
                .filter(Finding::blocks)
                .map(finding -> finding.rule() + " " + String.join("\n", finding.evidence()))
                .toList();
    }

    @Test
    void onlyANarrowingChangeReadsObjects() {
        widgets.install(widgets.crd(SIZE, "v1"));
        CrdPlanner blind = new CrdPlanner(cluster().as("nobody"), Widgets.APIS.get());
        var wider =
                new CrdPlanner.Question(widgets.crd(BOTH, "v1"), widgets.live().body(), false, List.of(), Set.of());
        var narrower = new CrdPlanner.Question(widgets.crd("", "v1"), wider.live(), false, List.of(), Set.of());
        assertThat(blind.plan(wider).first()).isSameAs(wider.desired());
        assertThat(blind.plan(wider).findings()).isEmpty();
        assertThat(refusals(blind.plan(narrower))).singleElement().asString().contains("crd-data-loss", "forbidden");
    }

    @Test
    void whatTheRunBringsIntoLineDoesNotCount() {
        widgets.install(widgets.crd(BOTH, "v1"));
        cluster().send(widgets.apply(widgets.widget("ours", "v1", "{size: 1, colour: red}"), "stowage"));
        cluster().send(widgets.apply(widgets.widget("pruned", "v1", "{colour: red}"), "stowage"));
        Manifest ours = widgets.widget("ours", "v1", "size: 1");
        var question = new CrdPlanner.Question(
                widgets.crd(SIZE, "v1"),
                widgets.live().body(),
                false,
                List.of(ours),
                Set.of(widgets.widget("pruned", "v1", "{}").id()));
        assertThat(refusals(Widgets.plan(question))).isEmpty();
        widgets.put("ours", "v1", "colour: blue");
        assertThat(refusals(Widgets.plan(question)))
                .containsExactly("crd-data-loss Widget/" + widgets.namespace + "/ours: spec.colour");
    }

    @Test
    void aDefaultIsLostOnlyIfSomeoneChoseIt() {
        widgets.install(widgets.crd(SIZE + ", colour: {type: string, default: red}", "v1"));
        widgets.put("silent", "v1", "size: 1");
        assertThat(refusals(widgets.plan(widgets.crd(SIZE, "v1")))).isEmpty();
        widgets.put("explicit", "v1", "colour: red");
        assertThat(refusals(widgets.plan(widgets.crd(SIZE, "v1"))))
                .singleElement()
                .asString()
                .contains("explicit")
                .doesNotContain("silent");
    }

    @Test
    void aStorageVersionThatLacksAFieldLosesIt() {
        widgets.install(widgets.crd(BOTH, "v1"));
        widgets.put("w", "v1", "colour: red");
        Manifest next = widgets.crd(BOTH, "v1", "v2")
                .edit(body -> ((ObjectNode)
                                body.at("/spec/versions/1/schema/openAPIV3Schema/properties/spec/properties"))
                        .remove("colour"));
        assertThat(refusals(widgets.plan(next))).singleElement().asString().contains("spec.colour");
        widgets.install(next);
        assertThat(StoredVersions.judge(cluster(), widgets.live(), 34).findings())
                .singleElement()
                .matches(Finding::blocks);
    }

    @Test
    void aValueWrittenAfterThePlanStopsTheNarrowingOrIsSaved() throws IOException {
        widgets.install(widgets.crd(BOTH, "v1"));
        CrdChange change = widgets.plan(widgets.crd(SIZE, "v1"));
        widgets.install(change.first());
        widgets.put("late", "v1", "colour: red");
        widgets.put("fine", "v1", "size: 1");
        assertThatThrownBy(() -> widgets.finish(change, _ -> false, backups)).hasMessageContaining("late: spec.colour");
        assertThat(widgets.get("late", "v1").at("/spec/colour").asString()).isEqualTo("red");
        assertThat(CrdStatus.of(cluster(), widgets.live()))
                .matches(status -> status.interim() && status.objects() == 2);

        widgets.finish(change, _ -> true, backups);
        Path saved = Path.of(widgets.notes.getFirst().message().replaceFirst(".* saved in ", ""));
        assertThat(Files.getPosixFilePermissions(saved)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(Manifests.read(saved))
                .singleElement()
                .matches(object -> Json.text(object.body(), "spec", "colour").equals("red"));
        assertThat(CrdStatus.of(cluster(), widgets.live()).interim()).isFalse();
    }

    @Test
    void migrationLosesNoConcurrentWrite() {
        widgets.install(widgets.crd(BOTH, "v1alpha1"));
        List<String> names = IntStream.range(0, 20).mapToObj(i -> "w" + i).toList();
        Parallel.each(names, 20, name -> widgets.put(name, "v1alpha1", "colour: red"));
        CrdChange change = widgets.plan(widgets.crd(BOTH, "v1"));
        widgets.install(change.first());
        AtomicBoolean writing = new AtomicBoolean(true);
        var writer = Parallel.start(() -> {
            int size = 0;
            while (writing.get()) {
                ObjectNode patch = Widgets.yaml("spec: {size: " + ++size + "}");
                names.forEach(name -> cluster().send(Request.mergePatch(widgets.path("v1", name), patch)));
            }
            return size;
        });
        widgets.finish(change, _ -> false, backups);
        writing.set(false);
        int size = Parallel.join(writer);

        assertThat(widgets.live().storedVersions()).containsExactly("v1");
        for (String name : names) {
            assertThat(widgets.get(name, "v1").get("spec").toString())
                    .isEqualTo("{\"colour\":\"red\",\"size\":" + size + "}");
            // The first manager still owns its field, and so can take it away.
            assertThat(widgets.put(name, "v1", "size: " + size).get("spec").has("colour"))
                    .isFalse();
        }
    }

    @Test
    void aRunThatStopsAtAnyWriteIsFinishedByTheNext() {
        widgets.install(widgets.crd(SIZE, "v1alpha1"));
        widgets.put("w", "v1alpha1", "size: 1");
        Manifest desired = widgets.crd(SIZE, "v1");
        for (int writes = 0; widgets.live().versions().size() > 1 || writes == 0; writes++) {
            CrdChange change = widgets.plan(desired);
            widgets.install(change.first());
            AtomicInteger budget = new AtomicInteger(writes);
            Runnable kill = () -> {
                if (budget.getAndDecrement() <= 0) {
                    throw new IllegalStateException("killed");
                }
            };
            Consumer<Manifest> apply = crd -> {
                kill.run();
                widgets.install(crd);
            };
            try {
                change.last().finish(cluster().fenced(kill), apply, _ -> false, backups, _ -> {}, _ -> {});
            } catch (IllegalStateException e) {
                assertThat(e).hasMessage("killed");
            }
            assertThat(widgets.get("w", "v1").at("/spec/size").asInt()).isEqualTo(1);
            assertThat(writes).isLessThan(5);
        }
        assertThat(widgets.put("w", "v1", "size: 2").at("/spec/size").asInt()).isEqualTo(2);
    }

    @Test
    void aWriterThatRunsOutOfMemoryLeavesTheOldVersionStored() {
        widgets.install(widgets.crd(SIZE, "v1alpha1"));
        widgets.put("w", "v1alpha1", "size: 1");
        widgets.install(widgets.crd(SIZE, "v1alpha1", "v1"));
        AtomicBoolean first = new AtomicBoolean(true);
        Cluster starved = cluster().fenced(() -> {
            if (first.getAndSet(false)) {
                throw new OutOfMemoryError("starved");
            }
        });

        assertThatThrownBy(() -> StoredVersions.judge(starved, widgets.live(), 34)
                        .migrate(_ -> false, backups, _ -> {}, _ -> {}))
                .hasMessage("starved");
        assertThat(widgets.live().storedVersions()).contains("v1alpha1");
    }

    @Test
    void afterAMigrationAnotherToolCanRemoveTheVersion() {
        widgets.install(widgets.crd(SIZE, "v1alpha1"));
        widgets.put("w", "v1alpha1", "size: 1");
        widgets.install(widgets.crd(SIZE, "v1alpha1", "v1"));
        assertThat(CrdStatus.of(cluster(), widgets.live()).pending()).containsExactly("v1alpha1");
        assertThat(StoredVersions.judge(cluster(), widgets.live(), 34).migrate(_ -> false, backups, _ -> {}, _ -> {}))
                .isEqualTo(1);
        widgets.install(widgets.crd(SIZE, "v1"));
        assertThat(cluster()
                        .send(widgets.apply(widgets.widget("w", "v1", "size: 2"), "third"))
                        .at("/spec/size")
                        .asInt())
                .isEqualTo(2);
    }

    @Test
    void anObjectWrittenThroughTheNewVersionIsStoredAnewAndOtherwiseUntouched() {
        widgets.install(widgets.crd(SIZE, "v1", "v1alpha1"));
        ObjectNode before = widgets.put("w", "v1", "size: 1");

        widgets.upgrade(widgets.crd(SIZE, "v1"));

        ObjectNode after = widgets.get("w", "v1");
        assertThat(Json.ensure(after, "metadata").remove("resourceVersion"))
                .isNotEqualTo(Json.ensure(before, "metadata").remove("resourceVersion"));
        assertThat(after).isEqualTo(before);
    }

    @Test
    void anOlderCopyLeavesASharedCrdAlone() {
        widgets.install(widgets.crd(BOTH, "v1"));
        CrdChange change = Widgets.plan(
                new CrdPlanner.Question(widgets.crd(SIZE, "v1"), widgets.live().body(), true, List.of(), Set.of()));
        assertThat(change.first()).isNull();
        assertThat(change.last()).isNull();
        assertThat(change.findings()).singleElement().matches(finding -> !finding.blocks());
    }

    @Test
    void onlyAnEmptyCrdMayGo() {
        widgets.install(widgets.crd(SIZE, "v1"));
        widgets.put("w", "v1", "size: 1");
        Crd live = widgets.live();
        assertThat(CrdRemoval.check(cluster(), live, Set.of()))
                .extracting(Finding::rule)
                .containsExactly("crd-has-objects");
        assertThat(CrdRemoval.check(
                        cluster(), live, Set.of(widgets.widget("w", "v1", "{}").id())))
                .isEmpty();
    }
}
