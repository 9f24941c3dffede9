package dev.stowage.controller;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.cluster.Watch;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Text;
import dev.stowage.programs.Parallel;
import dev.stowage.testing.TestCluster;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

/** Many Projects of four objects from one repository. {@code -Dprojects} and {@code -Dnamespaces} change the numbers. */
class ControllerBenchmark {
    private static final int PROJECTS = Integer.getInteger("projects", 1000);
    private static final int NAMESPACES = Integer.getInteger("namespaces", 10);
    private static final int IDLE_SECONDS = Integer.getInteger("idle", 60);
    private static final String OBJECTS = """
            {apiVersion: v1, kind: ServiceAccount, metadata: {name: NAME}}
            ---
            {apiVersion: v1, kind: ConfigMap, metadata: {name: NAME}, data: {value: one}}
            ---
            {apiVersion: v1, kind: Service, metadata: {name: NAME}, spec: {selector: {app: NAME}, ports: [{port: 80}]}}
            ---
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: NAME}
            spec:
              selector: {matchLabels: {app: NAME}}
              template:
                metadata: {labels: {app: NAME}}
                spec:
                  serviceAccountName: NAME
                  containers: [{name: app, image: example.com/app, envFrom: [{configMapRef: {name: NAME}}]}]
            """;

    @TempDir
    Path folder;

    private final Map<String, String> appliedAt = new ConcurrentHashMap<>();

    @Test
    void manyProjects() {
        String home = TestCluster.newNamespace();
        Replica.install(home);
        List<String> namespaces =
                Stream.generate(Accounts::tenant).limit(NAMESPACES).toList();
        List<TestProject> projects = IntStream.range(0, PROJECTS)
                .mapToObj(i -> new TestProject(namespaces.get(i % NAMESPACES), "app" + i))
                .toList();
        try (GitServer git = new GitServer(folder.resolve("git"));
                Watch _ = followProjects()) {
            String first = git.push(
                    "apps",
                    projects.stream()
                            .flatMap(project ->
                                    Stream.of(project.name() + "/all.yaml", OBJECTS.replace("NAME", project.name())))
                            .toArray(String[]::new));
            Parallel.each(
                    projects, 8, project -> project.create(git.url("apps"), "interval: 1m, path: " + project.name()));

            try (Replica controller = new Replica(folder.resolve("controller"), home)) {
                measure("From the controller's start until all are Ready", controller, git, () -> awaitAll(first));
                Parallel.sleep(3_000);
                measure("Idle", controller, git, () -> Parallel.sleep(IDLE_SECONDS * 1000L));
                repairDrift(projects);
                String second = git.push(
                        "apps", "app0/all.yaml", OBJECTS.replace("NAME", "app0").replace("one", "two"));
                TestCluster.await("the next poll", () -> appliedAt.containsValue(second));
                measure(
                        "From the poll that finds a commit to one Project until all have seen it",
                        controller,
                        git,
                        () -> awaitAll(second));
            }
        }
    }

    private Watch followProjects() {
        return new Watch(TestCluster.cluster(), Request.get(Resource.PROJECTS.collection("")), new Watch.Listener() {
            @Override
            public void changed(String type, ObjectNode project) {
                appliedAt.put(Json.text(project, "metadata", "name"), Json.text(project, "status", "revision"));
            }

            @Override
            public void gap() {
                // The stream starts again with every Project.
            }
        });
    }

    private void awaitAll(String commit) {
        Instant deadline = Instant.now().plusSeconds(60L + PROJECTS / 5);
        while (appliedAt.values().stream().filter(commit::equals).count() < PROJECTS) {
            assertThat(Instant.now()).as("not all Projects became Ready").isBefore(deadline);
            Parallel.sleep(100);
        }
    }

    private static void repairDrift(List<TestProject> projects) {
        LongSummaryStatistics millis = projects.stream()
                .limit(20)
                .mapToLong(project -> {
                    long started = System.nanoTime();
                    TestCluster.cluster()
                            .send(Request.delete(Resource.CONFIG_MAPS.path(project.namespace(), project.name()), ""));
                    while (project.value(project.name()).isEmpty()) {
                        assertThat(Duration.ofNanos(System.nanoTime() - started))
                                .isLessThan(Duration.ofMinutes(1));
                        Parallel.sleep(10);
                    }
                    return (System.nanoTime() - started) / 1_000_000;
                })
                .summaryStatistics();
        System.out.printf(
                "Drift, %d times: repaired in %.0f ms on average, %d ms at worst%n",
                millis.getCount(), millis.getAverage(), millis.getMax());
    }

    private static void measure(String what, Replica controller, GitServer git, Runnable phase) {
        Map<String, Long> requests = requests();
        long asked = git.requests();
        Duration own = cpu(Stream.of(controller.process.toHandle()));
        Duration servers = cpu(controlPlane());
        double load = ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage();
        long started = System.nanoTime();
        phase.run();
        double seconds = (System.nanoTime() - started) / 1e9;
        Map<String, Long> made = requests();
        made.replaceAll((kind, count) -> count - requests.getOrDefault(kind, 0L));
        made.values().removeIf(count -> count == 0);
        System.out.printf(
                "%s (%d Projects, %d namespaces): %.1f s%n  CPU: controller %.1f s, control plane %.1f s; load average %.1f before, %.1f after%n"
                        + "  controller's peak resident memory: %d MiB%n  git requests: %d%n  API requests by all clients: %d %s%n",
                what,
                PROJECTS,
                NAMESPACES,
                seconds,
                cpu(Stream.of(controller.process.toHandle())).minus(own).toMillis() / 1e3,
                cpu(controlPlane()).minus(servers).toMillis() / 1e3,
                load,
                ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage(),
                peakMebibytes(controller.process),
                git.requests() - asked,
                made.values().stream().mapToLong(Long::longValue).sum(),
                made);
    }

    /** As the API server counts them, by verb and resource. */
    private static Map<String, Long> requests() {
        Pattern series = Pattern.compile(
                "^apiserver_request_total\\{.*[,{]resource=\"(\\w+)\".*verb=\"(\\w+)\".*} (\\S+)$", Pattern.MULTILINE);
        return series.matcher(new String(
                        TestCluster.cluster().bytes(Request.get("/metrics").accepting("text/plain")), UTF_8))
                .results()
                .collect(Collectors.toMap(
                        found -> found.group(2) + " " + found.group(1),
                        found -> (long) Double.parseDouble(found.group(3)),
                        Long::sum,
                        TreeMap::new));
    }

    private static Stream<ProcessHandle> controlPlane() {
        return ProcessHandle.current()
                .children()
                .filter(child -> child.info().command().orElse("").matches(".*/(etcd|kube-[a-z-]+)"));
    }

    private static Duration cpu(Stream<ProcessHandle> processes) {
        return processes
                .flatMap(process -> process.info().totalCpuDuration().stream())
                .reduce(Duration.ZERO, Duration::plus);
    }

    /** Linux only. */
    private static long peakMebibytes(Process process) {
        return Text.read(Path.of("/proc/" + process.pid() + "/status"))
                .lines()
                .filter(line -> line.startsWith("VmHWM:"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) >> 10)
                .sum();
    }
}
