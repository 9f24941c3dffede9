package dev.stowage.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Text;
import dev.stowage.programs.Command;
import dev.stowage.programs.Parallel;
import dev.stowage.testing.Cli;
import dev.stowage.testing.TestCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Takes a project through its life on an unreliable network while Stowage is killed at random writes, and compares the
 * cluster after each stage with that of an undisturbed life. For a long run: {@code ./dev only FaultTest -Dkills=200 -Dseed=1}.
 */
class FaultTest {
    private static final int KILLS = Integer.getInteger("kills", 6);
    private static final long SEED = Long.getLong("seed", 1);
    private static final double FAULT_RATE = 0.08;

    private record Calm(Map<String, String> snapshot, int writes) {}

    private static final List<Calm> CALM = new ArrayList<>();
    private static Relay relay;

    private final Random random = new Random(SEED);
    private final Map<String, Integer> kills = new LinkedHashMap<>();

    @TempDir
    Path folder;

    @BeforeAll
    static void liveUndisturbed(@TempDir Path shared) throws Exception {
        relay = new Relay(TestCluster.sandbox(), SEED, shared);
        Life life = new Life(shared.resolve("calm"));
        for (Life.Stage stage : life.stages()) {
            stage.prepare().run();
            relay.prepare(0, Optional.empty());
            throughRelay(stage).expect(0);
            CALM.add(new Calm(life.snapshot(), relay.writes.get()));
        }
        assertThat(CALM.getLast().snapshot().keySet())
                .filteredOn(name -> name.startsWith("Widget/"))
                .hasSize(Life.USERS_OBJECTS);
    }

    @AfterAll
    static void stop() {
        relay.close();
    }

    private static Cli.Run throughRelay(Life.Stage stage) {
        return Cli.run(
                Map.of("KUBECONFIG", relay.kubeconfig().toString()),
                "",
                stage.command().toArray());
    }

    /** Lets {@code disturb} have its way with each stage; then one more run must make it as if nothing had happened. */
    private void live(String name, double faultRate, Disturbance disturb) throws Exception {
        Life life = new Life(folder.resolve(name));
        String password = "";
        for (int i = 0; i < CALM.size(); i++) {
            Life.Stage stage = life.stages().get(i);
            stage.prepare().run();
            disturb.before(life, stage, CALM.get(i).writes());
            password = password.isEmpty() ? life.password() : password;
            relay.prepare(faultRate, Optional.empty());
            Cli.Run run = throughRelay(stage);
            if (!run.all().contains("there is no unit plain")) {
                run.expect(0);
            }
            assertThat(life.snapshot())
                    .as("%s of %s: %s", stage.name(), name, run.all())
                    .containsExactlyInAnyOrderEntriesOf(CALM.get(i).snapshot());
            assertThat(life.password()).startsWith(password);
        }
    }

    private interface Disturbance {
        void before(Life life, Life.Stage stage, int writes) throws Exception;
    }

    @Test
    void noFaultOfTheNetworkFailsARun() throws Exception {
        live("network", 3 * FAULT_RATE, (_, _, _) -> {});

        assertThat(relay.injected.keySet()).containsExactlyInAnyOrder(Relay.Fault.values());
    }

    @Test
    void aKilledRunIsFinishedByTheNext() throws Exception {
        for (int round = 0; kills.values().stream().mapToInt(count -> count).sum() < KILLS; round++) {
            live("killed-" + round, FAULT_RATE, (life, stage, writes) -> {
                boolean again = true;
                while (again) {
                    again = kill(life, stage, 1 + random.nextInt(writes)) && random.nextInt(3) == 0;
                }
            });
        }
        System.out.println("kills: " + kills + "; other faults: " + relay.injected);
    }

    private boolean kill(Life life, Life.Stage stage, int write) throws InterruptedException {
        CompletableFuture<Process> victim = new CompletableFuture<>();
        relay.prepare(
                FAULT_RATE,
                Optional.of(new Relay.Trap(
                        write,
                        random.nextBoolean(),
                        () -> victim.join().destroyForcibly().onExit().join())));
        victim.complete(Cli.process(Map.of("KUBECONFIG", relay.kubeconfig().toString()), "-Djava.io.tmpdir=" + folder)
                .args(stage.command())
                .start(folder.resolve("killed.log")));
        boolean killed = victim.join().waitFor() == 128 + 9;
        if (killed) {
            kills.merge(stage.name(), 1, Integer::sum);
            // In place of the seconds in which the Lease would lapse, which a delayed write must not outlast.
            Parallel.sleep(400);
            TestCluster.cluster().send(Request.delete(Resource.LEASES.collection(life.site.namespace), ""));
        }
        return killed;
    }

    @Test
    void aRunOutlivesARestartOfTheApiServer() throws Exception {
        live("restarted", 0, (_, stage, writes) -> {
            if (stage.name().equals("migration") || KILLS >= 100) {
                relay.prepare(0, Optional.of(new Relay.Trap(writes / 2, false, TestCluster.sandbox()::restartServer)));
                throughRelay(stage).expect(0);
            }
        });
    }

    @Test
    void aFullDiskStopsARunInWordsBeforeItWrites() {
        Life life = new Life(folder);
        Life.Stage install = life.stages().getFirst();
        install.prepare().run();
        List<String> java = Cli.javaCommand("-XX:-UsePerfData");

        Command.Result result = new Command(
                        Path.of("/bin/sh"),
                        Cli.environment(Map.of(
                                "KUBECONFIG", TestCluster.sandbox().kubeconfig().toString())))
                .args("-c", "ulimit -f 0; exec \"$@\"", "sh")
                .args(java)
                .args(install.command())
                .run();

        new Cli.Run(result.exitCode(), result.output(), result.errors())
                .expect(1, "cannot write", "Nothing was written");
        assertThat(life.site.live("secrets", "").path("items").size()).isZero();
    }

    @Test
    void anInterruptedRunEndsItsSandboxAndLeavesNoFile() throws Exception {
        Path scratch = Files.createDirectory(folder.resolve("scratch"));
        Path log = folder.resolve("log");
        Process run = Cli.process(Map.of(), "-Djava.io.tmpdir=" + scratch)
                .args("sandbox")
                .start(log);
        TestCluster.await("the sandbox", () -> Text.read(log).contains("is ready"));
        List<ProcessHandle> servers = run.descendants().toList();

        run.destroy();
        run.waitFor();

        assertThat(servers).hasSize(2).noneMatch(ProcessHandle::isAlive);
        assertThat(scratch).isEmptyDirectory();
    }
}
