package dev.stowage.controller;

import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Programs;
import dev.stowage.source.SourcePool;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.OperatorException;
import io.javaoperatorsdk.operator.api.config.ControllerConfigurationOverrider;
import io.javaoperatorsdk.operator.processing.event.rate.LinearRateLimiter;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** One replica, from its start to its orderly end. */
public final class Controller implements AutoCloseable {
    /** How long runs in flight get to finish, and then to release their Leases. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final Settings settings;
    private final Cluster own;
    private final Log log;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Drift drift;
    private final Replicas replicas;
    private final Operator operator;
    private final Endpoints endpoints;

    /** {@code config} is asked for each connection. Lines of the log go to {@code lines}. */
    public Controller(Settings settings, Supplier<Config> config, Programs programs, Consumer<String> lines) {
        this.settings = settings;
        own = new Cluster(config.get());
        log = new Log(lines);
        requireCrd();
        Wakeups wakeups = new Wakeups();
        drift = new Drift(wakeups::wake, log);
        Services services = new Services(
                settings,
                own,
                programs,
                new SourcePool(programs.workspace()),
                new Destinations(new Cluster(config.get())),
                drift,
                this::serves,
                new Turns(settings.workers()),
                new Turns(settings.workers()),
                new Turns(settings.workers()),
                new Metrics(),
                log);
        ProjectReconciler reconciler = new ProjectReconciler(services, wakeups);
        KubernetesClient client =
                new KubernetesClientBuilder().withConfig(config.get()).build();
        replicas = new Replicas(client, own, settings, log, reconciler);
        operator = new Operator(framework -> framework
                .withKubernetesClient(client)
                .withExecutorService(threads)
                .withReconciliationTerminationTimeout(GRACE)
                .checkingCRDAndValidateLocalModel(false));
        operator.register(reconciler, this::configure);
        Metrics metrics = services.metrics();
        metrics.gauge("stowage_replicas", "Replicas that this one takes to be alive.", replicas::count);
        metrics.gauge("stowage_watches", "Watches open for drift.", drift::watches);
        metrics.gauge("stowage_runs_waiting", "Projects that wait for a worker.", services.runs()::waiting);
        endpoints = new Endpoints(
                services,
                replicas,
                () -> operator.getRuntimeInfo().isStarted()
                        && operator.getRuntimeInfo().allEventSourcesAreHealthy());
    }

    private void configure(ControllerConfigurationOverrider<ProjectResource> projects) {
        projects.withGenerationAware(false)
                .withTriggerReconcilerOnAllEvents(true)
                .withOnUpdateFilter(ProjectReconciler::isNews)
                // Bounds a fight with another controller over one field.
                .withRateLimiter(new LinearRateLimiter(Duration.ofSeconds(3), 6))
                .withInformerListLimit(500L);
        if (!settings.watched().isEmpty()) {
            projects.settingNamespaces(settings.watched());
        }
    }

    private boolean serves(String project) {
        return replicas.serves(project);
    }

    private void requireCrd() {
        String namespace = settings.watched().stream().findAny().orElse("");
        if (own.find(Request.get(Resource.PROJECTS.collection(namespace)).with("limit", "1"))
                .isEmpty()) {
            throw new StowageException(
                    "the cluster does not serve projects.stowage.dev",
                    "Install it with: stowage apply deploy/chart --crds only");
        }
    }

    public void start() {
        try {
            replicas.start();
            operator.start();
        } catch (OperatorException | KubernetesClientException e) {
            throw new StowageException(
                    "cannot watch Projects and Leases: " + ExceptionUtils.getRootCauseMessage(e),
                    "Check the controller's RBAC.");
        }
        log.info("started", "port", String.valueOf(endpoints.port()));
    }

    @Override
    public void close() {
        replicas.close();
        endpoints.close();
        drift.close();
        operator.stop();
        threads.shutdownNow();
        try {
            var _ = threads.awaitTermination(GRACE.toSeconds(), TimeUnit.SECONDS);
        } catch (InterruptedException _) {
            // Their Leases lapse by themselves.
        }
        log.info("stopped");
    }
}
