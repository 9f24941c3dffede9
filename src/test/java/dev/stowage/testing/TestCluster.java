package dev.stowage.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.stowage.cluster.Apis;
import dev.stowage.cluster.Backoff;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Manifests;
import dev.stowage.manifest.Origin;
import dev.stowage.programs.Lazy;
import dev.stowage.programs.Program;
import dev.stowage.programs.Programs;
import dev.stowage.programs.Workspace;
import dev.stowage.sandbox.Sandbox;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import tools.jackson.databind.node.ObjectNode;

/** One real control plane for all tests in a JVM, with webhooks called. Tests keep apart by namespace and API group. */
public final class TestCluster {
    public static final String KUBE_VERSION = System.getProperty("kubeVersion", Program.DEFAULT_KUBERNETES);
    public static final Programs PROGRAMS = new Programs(new Workspace(System.getenv()), true, System.err::println);

    private static final Lazy<Sandbox> SANDBOX =
            new Lazy<>(() -> Sandbox.start(PROGRAMS, new Sandbox.Options(KUBE_VERSION, true, true, List.of())));
    private static final Lazy<Cluster> CLUSTER = new Lazy<>(() -> sandbox().connect());
    private static final AtomicInteger NAMES = new AtomicInteger();

    private TestCluster() {}

    public static Sandbox sandbox() {
        return SANDBOX.get();
    }

    public static Cluster cluster() {
        return CLUSTER.get();
    }

    /** Creates a namespace that no other test uses. Its name also suits an API group: {@code NAME.example.com}. */
    public static String newNamespace() {
        String name = "t" + NAMES.incrementAndGet();
        ObjectNode namespace = Json.object().put("apiVersion", "v1").put("kind", "Namespace");
        namespace.putObject("metadata").put("name", name);
        cluster().send(Request.create(Resource.NAMESPACES.collection(""), namespace));
        return name;
    }

    /** Applies YAML as another user would, waiting for kinds that are not served yet. Returns the last object. */
    public static ObjectNode put(String namespace, String yaml) {
        ObjectNode last = Json.object();
        for (Manifest manifest : Manifests.parse(yaml, new Origin("test", 1))) {
            await(
                    "the kind of " + manifest.id(),
                    () -> Apis.discover(cluster())
                            .find(manifest.kind(), manifest.version())
                            .isPresent());
            Resource resource = Apis.discover(cluster())
                    .find(manifest.kind(), manifest.version())
                    .orElseThrow();
            String path =
                    resource.path(manifest.namespace().isEmpty() ? namespace : manifest.namespace(), manifest.name());
            last = cluster().send(Request.apply(path, manifest.body(), "someone-else"));
        }
        return last;
    }

    public static void await(String what, BooleanSupplier condition) {
        Backoff backoff = new Backoff(Duration.ofSeconds(Long.getLong("patience", 90)));
        while (!condition.getAsBoolean()) {
            if (!backoff.pause()) {
                throw new AssertionError("gave up waiting for " + what);
            }
        }
    }

    /** Skips a test that needs a newer Kubernetes than the one under test. */
    public static void requireMinor(int minor) {
        assumeTrue(Integer.parseInt(KUBE_VERSION.split("\\.", -1)[1]) >= minor, "it needs Kubernetes 1." + minor);
    }
}
