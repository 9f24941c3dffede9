package dev.stowage.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Kubeconfig;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Text;
import dev.stowage.programs.Command;
import dev.stowage.programs.Parallel;
import dev.stowage.programs.Program;
import dev.stowage.programs.Programs;
import dev.stowage.programs.Workspace;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A real etcd and kube-apiserver on loopback. No pod runs in it. */
public final class Sandbox implements AutoCloseable {
    private static final int START_ATTEMPTS = 3;
    private static final Duration START_LIMIT = Duration.ofMinutes(3);

    /**
     * What to start.
     *
     * @param webhooks whether admission webhooks are called; off for users' manifests, whose URLs lead anywhere
     * @param controllers whether namespaces finish terminating, garbage is collected and cluster roles aggregate
     * @param serverFlags more flags for kube-apiserver
     */
    public record Options(String kubeVersion, boolean webhooks, boolean controllers, List<String> serverFlags) {
        public static Options of(String kubeVersion) {
            return new Options(kubeVersion, false, false, List.of());
        }
    }

    private final Programs programs;
    private final Options options;
    private final Path folder;
    private final Certificates certificates = Certificates.forLoopback();
    private final String token = UUID.randomUUID().toString();
    private final int port = freePort();
    private final String etcd = "http://127.0.0.1:" + freePort();
    private final Map<String, Process> processes = new ConcurrentHashMap<>();
    private final Thread onExit = new Thread(this::stop);

    private Sandbox(Programs programs, Options options) {
        this.programs = programs;
        this.options = options;
        folder = programs.workspace().scratch("sandbox");
    }

    /** Returns when the server is ready. */
    public static Sandbox start(Programs programs, Options options) {
        return start(programs, options, START_ATTEMPTS);
    }

    /** Another process may take a port between its being found free and the server's binding it. */
    private static Sandbox start(Programs programs, Options options, int attempts) {
        Sandbox sandbox = new Sandbox(programs, options);
        Runtime.getRuntime().addShutdownHook(sandbox.onExit);
        try {
            sandbox.boot();
        } catch (RuntimeException e) {
            sandbox.close();
            if (attempts > 1 && String.valueOf(e.getMessage()).contains("address already in use")) {
                return start(programs, options, attempts - 1);
            }
            throw e;
        }
        return sandbox;
    }

    /** An administrator's kubeconfig, for other programs. */
    public Path kubeconfig() {
        return folder.resolve("kubeconfig");
    }

    /** A new connection as the administrator, which the caller closes. */
    public Cluster connect() {
        return new Cluster(Kubeconfig.load(kubeconfig().toString(), "", Map.of()));
    }

    public int port() {
        return port;
    }

    public Certificates certificates() {
        return certificates;
    }

    /** Kills kube-apiserver and starts it again on the same data, to rehearse an outage. */
    public void restartServer() {
        end(processes.remove("kube-apiserver"));
        startServer();
    }

    private void boot() {
        write("tls.crt", certificates.certificate());
        write("tls.key", certificates.key());
        write("tokens", token + ",admin,admin,\"system:masters\"\n");
        write("kubeconfig", kubeconfigContent().toPrettyString());
        spawn(
                "etcd",
                programs.command(Program.ETCD)
                        .withoutEnv("ETCD_")
                        .args("--data-dir=" + folder.resolve("etcd"), "--unsafe-no-fsync")
                        .args("--listen-client-urls=" + etcd, "--advertise-client-urls=" + etcd)
                        .args(
                                "--listen-peer-urls=http://127.0.0.1:" + freePort(),
                                "--heartbeat-interval=10",
                                "--election-timeout=100"));
        startServer();
        if (options.controllers()) {
            spawn(
                    "kube-controller-manager",
                    kubernetes("kube-controller-manager")
                            .args("--kubeconfig=" + kubeconfig(), "--secure-port=0", "--leader-elect=false")
                            .args("--controllers=namespace,garbagecollector,clusterrole-aggregation,pvc-protection"));
        }
    }

    private void startServer() {
        // Service addresses are on loopback, so that a webhook or an APIService is never dialled elsewhere.
        Command server = kubernetes("kube-apiserver")
                .args("--etcd-servers=" + etcd, "--secure-port=" + port, "--bind-address=127.0.0.1")
                .args("--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none")
                .args("--service-cluster-ip-range=127.77.0.0/16", "--authorization-mode=RBAC", "--allow-privileged")
                .args("--tls-cert-file=tls.crt", "--tls-private-key-file=tls.key", "--token-auth-file=tokens")
                .args("--service-account-key-file=tls.crt", "--service-account-signing-key-file=tls.key")
                .args("--service-account-issuer=https://127.0.0.1")
                // No controller makes each namespace's default ServiceAccount, which a bare Pod would need.
                .args("--disable-admission-plugins=ServiceAccount"
                        + (options.webhooks() ? "" : ",MutatingAdmissionWebhook,ValidatingAdmissionWebhook"))
                .args(options.serverFlags())
                .env("GOGC", "400")
                // A conversion webhook may name any URL. Through a proxy that cannot exist, only loopback is reached.
                .withoutEnv("no_proxy")
                .withoutEnv("NO_PROXY")
                .env("HTTPS_PROXY", "http://127.0.0.1:0");
        spawn("kube-apiserver", server);
        long deadline = System.nanoTime() + START_LIMIT.toNanos();
        try (Cluster cluster = connect()) {
            while (!isReady(cluster)) {
                processes.forEach((name, process) -> {
                    if (!process.isAlive() || System.nanoTime() - deadline > 0) {
                        throw failedToStart(name);
                    }
                });
                Parallel.sleep(50);
            }
        }
    }

    private static boolean isReady(Cluster cluster) {
        try {
            cluster.bytes(Request.get("/readyz").patience(Duration.ZERO));
            return cluster.find(Request.get(Resource.NAMESPACES.path("", "default")))
                    .isPresent();
        } catch (ApiException _) {
            return false;
        }
    }

    private StowageException failedToStart(String name) {
        List<String> log = Text.read(folder.resolve(name + ".log")).lines().toList();
        return new StowageException(
                "the sandbox's " + name + " did not start:\n"
                        + String.join("\n", log.subList(Math.max(0, log.size() - 5), log.size())),
                "");
    }

    private ObjectNode kubeconfigContent() {
        ObjectNode config =
                Json.object().put("apiVersion", "v1").put("kind", "Config").put("current-context", "sandbox");
        config.putArray("clusters")
                .addObject()
                .put("name", "sandbox")
                .putObject("cluster")
                .put("server", "https://127.0.0.1:" + port)
                .put(
                        "certificate-authority-data",
                        Base64.getEncoder()
                                .encodeToString(certificates.certificate().getBytes(UTF_8)));
        config.putArray("users")
                .addObject()
                .put("name", "admin")
                .putObject("user")
                .put("token", token);
        config.putArray("contexts")
                .addObject()
                .put("name", "sandbox")
                .putObject("context")
                .put("cluster", "sandbox")
                .put("user", "admin");
        return config;
    }

    private Command kubernetes(String name) {
        return programs.command(Program.kubernetes(name, options.kubeVersion()));
    }

    private void spawn(String name, Command command) {
        processes.put(name, command.in(folder).start(folder.resolve(name + ".log")));
    }

    private void write(String name, String content) {
        Workspace.write(folder.resolve(name), content.getBytes(UTF_8));
    }

    public static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw StowageException.io("find a free port", e);
        }
    }

    private static void end(@Nullable Process process) {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    private synchronized void stop() {
        processes.values().forEach(Sandbox::end);
        Workspace.delete(folder);
    }

    @Override
    public void close() {
        stop();
        try {
            Runtime.getRuntime().removeShutdownHook(onExit);
        } catch (IllegalStateException _) {
            // Already shutting down.
        }
    }
}
