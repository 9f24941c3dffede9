package dev.stowage.engine;

import static dev.stowage.testing.Site.configMap;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.apply.Event;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Target;
import dev.stowage.manifest.Yaml;
import dev.stowage.programs.Parallel;
import dev.stowage.read.Arguments;
import dev.stowage.state.Records;
import dev.stowage.testing.Cli;
import dev.stowage.testing.Pods;
import dev.stowage.testing.Site;
import dev.stowage.testing.TestCluster;
import dev.stowage.testing.Tree;
import dev.stowage.unit.Options;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

class RecordsTest {
    private final Site site;

    RecordsTest(@TempDir Path root) {
        site = new Site(root);
    }

    @Test
    void historyIsBoundedAndAnyRevisionInItCanBeRestored() {
        IntStream.rangeClosed(1, 12)
                .forEach(n -> site.apply(site.folder("app", configMap("c", "k: v" + n)))
                        .expect(0));

        assertThat(site.live("secrets", "").path("items")).hasSize(Records.HISTORY + 1);
        site.run("rollback", "app", "2").expect(1, "no revision 2");
        site.run("rollback", "app", "4").expect(0);
        assertThat(site.data("c")).containsEntry("k", "v4");

        site.apply(site.folder("app", configMap("c", "k: v12"))).expect(0);
        assertThat(site.data("c")).containsEntry("k", "v12");
    }

    @Test
    void aRevisionOverOneMebibyteIsSplit() {
        Random random = new Random(1);
        String[] large = IntStream.range(0, 4)
                .mapToObj(n -> {
                    byte[] noise = new byte[500_000];
                    random.nextBytes(noise);
                    return configMap("c" + n, "k: '" + Base64.getEncoder().encodeToString(noise) + "'");
                })
                .toArray(String[]::new);
        site.apply(site.folder("app", large)).expect(0);
        Map<String, String> first = site.data("c3");

        site.apply(site.folder("app", configMap("c0", ""))).expect(0);
        site.run("rollback", "app").expect(0);
        assertThat(site.data("c3").equals(first)).isTrue();

        site.run("delete", "app", "--yes").expect(0);
        assertThat(site.live("secrets", "").path("items").size()).isZero();
    }

    @Test
    void aSecondRunWaitsForTheFirstAndSaysForWhom() {
        Path chart = site.chart("1.0.0", configMap("c", ""), Site.job("slow", "helm.sh/hook: pre-install"));
        Future<Cli.Run> first = Parallel.start(() -> site.apply(chart));
        TestCluster.await("the hook", () -> site.has("jobs", "slow"));
        CountDownLatch waiting = new CountDownLatch(1);
        Setup plain = Setup.of(TestCluster.PROGRAMS, Target.of("", _ -> TestCluster.cluster()), Options.DEFAULTS);
        Engine engine = new Engine(new Setup(
                plain.programs(),
                plain.sources(),
                plain.target(),
                plain.options(),
                plain.redactor(),
                "",
                List.of(),
                event -> {
                    if (event instanceof Event.Message(String text)
                            && text.contains(
                                    "process " + ProcessHandle.current().pid())) {
                        waiting.countDown();
                    }
                }));

        try (Pods pods = new Pods(site, _ -> waiting.getCount() == 0)) {
            Outcome second = engine.apply(engine.read(Arguments.of(chart, "app", site.namespace)));

            Parallel.join(first).expect(0);
            assertThat(second.plan().changesAnything()).isFalse();
            assertThat(pods.ran).containsExactly("slow");
        }
    }

    @Test
    void applyHoldsToTheDigestItIsGiven() {
        Path chart = site.chart("1.0.0", configMap("c", "k: {{ randAlpha 9 | quote }}"));
        Engine engine =
                new Engine(Setup.of(TestCluster.PROGRAMS, Target.of("", _ -> TestCluster.cluster()), Options.DEFAULTS));
        String digest = engine.plan(engine.render(engine.read(Arguments.of(chart, "app", site.namespace))))
                .plan()
                .digest();

        site.writingNothing(() -> site.apply(chart, "--expect", digest, "--set", "other=1"))
                .expect(3, "plan-changed");
        site.apply(chart, "--expect", digest).expect(0);
    }

    @Test
    void aPinnedProjectRefusesAnyOtherCluster() {
        site.folder("app", configMap("c", ""));
        Function<String, Path> pinned = cluster -> Tree.add(
                        site.root,
                        "stowage.yaml",
                        "name: p\ncluster: " + cluster + "\nunits: [{name: app, path: app}]\n")
                .resolve("stowage.yaml");

        site.writingNothing(() -> site.apply(pinned.apply("production"))).expect(3, "wrong-cluster");
        site.apply(pinned.apply(TestCluster.cluster().uid())).expect(0);
    }

    @Test
    void underATightLimitOfPriorityAndFairnessARunSlowsDownAndCompletes() {
        site.put("""
      apiVersion: flowcontrol.apiserver.k8s.io/v1
      kind: PriorityLevelConfiguration
      metadata: {name: %1$s}
      spec: {type: Limited, limited: {nominalConcurrencyShares: 1, borrowingLimitPercent: 0, limitResponse: {type: Reject}}}
      ---
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: {name: %1$s}
      roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
      subjects: [{kind: User, name: %1$s}]
      ---
      apiVersion: flowcontrol.apiserver.k8s.io/v1
      kind: FlowSchema
      metadata: {name: %1$s}
      spec:
        matchingPrecedence: 100
        priorityLevelConfiguration: {name: %1$s}
        rules:
          - subjects: [{kind: User, user: {name: %1$s}}]
            resourceRules: [{verbs: ['*'], apiGroups: ['*'], resources: ['*'], namespaces: ['*'], clusterScope: true}]
      """.formatted(site.namespace));
        TestCluster.await(
                "the limit",
                () -> TestCluster.cluster()
                        .send(Request.get("/apis/flowcontrol.apiserver.k8s.io/v1/flowschemas/" + site.namespace))
                        .path("status")
                        .has("conditions"));
        ObjectNode kubeconfig = Yaml.map(TestCluster.sandbox().kubeconfig());
        ((ObjectNode) kubeconfig.at("/users/0/user")).put("as", site.namespace);
        Path folder = site.folder(
                "app",
                IntStream.range(0, 200).mapToObj(n -> configMap("c" + n, "")).toArray(String[]::new));

        site.apply(
                        folder,
                        "--kubeconfig",
                        Tree.add(site.root, "kubeconfig", kubeconfig.toString()).resolve("kubeconfig"))
                .expect(0, "200 created");

        assertThat(new String(
                                TestCluster.cluster()
                                        .bytes(Request.get("/metrics").accepting("*/*")),
                                UTF_8)
                        .lines())
                .anyMatch(line -> line.startsWith(
                        "apiserver_flowcontrol_rejected_requests_total{flow_schema=\"" + site.namespace + "\""));
    }
}
