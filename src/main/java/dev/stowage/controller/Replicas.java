package dev.stowage.controller;

import static java.util.Objects.requireNonNullElse;

import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Parallel;
import dev.stowage.state.Stamp;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ObjectNode;

/**
 * Which replica serves which Project. Each renews a Lease and watches the others'; a Project goes to the live replica
 * whose name hashes highest with its own, so one that comes or goes moves only its share. Two replicas may disagree for
 * a moment; the project's own Lease keeps them from both writing.
 */
final class Replicas implements AutoCloseable, ResourceEventHandler<Lease> {
    private static final String LABEL = "stowage.dev/replica";
    private static final String PUSHES = "stowage.dev/pushes";
    private static final Duration RENEWAL = Duration.ofSeconds(3);
    private static final Duration LIFETIME = Duration.ofSeconds(13);
    /** A replica that has not seen its own renewal for this long steps back, before the others step in. */
    private static final Duration TRUSTED = Duration.ofSeconds(11);

    interface Listener {
        void sharesChanged();

        /** A replica, perhaps this one, was told of a push to the sources with these keys. */
        void pushed(List<String> sourceKeys);
    }

    /** Timed by this process's clock alone. */
    private record Seen(String version, long at) {}

    private final String self =
            "stowage-replica-" + UUID.randomUUID().toString().substring(0, 13);
    private final Cluster cluster;
    private final String namespace;
    /** Only replicas that serve the same namespaces can stand in for each other. */
    private final String group;

    private final Log log;
    private final Map<String, Seen> seen = new ConcurrentHashMap<>();
    private final SharedIndexInformer<Lease> informer;
    private final Thread renewer = Thread.ofPlatform().daemon().name("renewer").unstarted(this::keepRenewing);
    private final Thread judge = Thread.ofPlatform().daemon().name("replicas").unstarted(this::keepJudging);
    private final Listener listener;
    private volatile Set<String> live = Set.of();
    private String pushes = "";

    Replicas(KubernetesClient client, Cluster cluster, Settings settings, Log log, Listener listener) {
        this.cluster = cluster;
        namespace = settings.namespace();
        group = Digest.of(new TreeSet<>(settings.watched()).toString());
        this.log = log;
        this.listener = listener;
        informer =
                client.leases().inNamespace(namespace).withLabel(LABEL, group).runnableInformer(0);
    }

    void start() {
        renew();
        informer.exceptionHandler((started, _) -> started).addEventHandler(this).run();
        renewer.start();
        judge.start();
    }

    boolean serves(String project) {
        return live.stream()
                .max(Comparator.comparing(replica -> Digest.of(replica, project)))
                .filter(self::equals)
                .isPresent();
    }

    boolean isMember() {
        return live.contains(self);
    }

    int count() {
        return live.size();
    }

    /** A hook reaches one replica. The rest learn of it from that one's Lease. */
    synchronized void announce(Set<String> sourceKeys) {
        pushes = UUID.randomUUID() + " " + String.join(" ", sourceKeys);
        renew();
    }

    private synchronized void renew() {
        ObjectNode lease =
                Json.object().put("apiVersion", Resource.LEASES.apiVersion()).put("kind", "Lease");
        ObjectNode metadata = lease.putObject("metadata").put("name", self);
        metadata.putObject("labels").put(LABEL, group);
        metadata.putObject("annotations").put(PUSHES, pushes);
        lease.putObject("spec")
                .put("holderIdentity", requireNonNullElse(System.getenv("HOSTNAME"), self))
                .put("leaseDurationSeconds", LIFETIME.toSeconds())
                .put("renewTime", dev.stowage.state.Lease.now());
        cluster.urgent()
                .send(Request.apply(Resource.LEASES.path(namespace, self), lease, Stamp.MANAGER)
                        .patience(RENEWAL));
    }

    private void keepRenewing() {
        while (!Thread.currentThread().isInterrupted()) {
            try {
                Parallel.sleep(RENEWAL.toMillis());
                renew();
                if (isAlive(self)) {
                    seen.keySet().stream().filter(replica -> !isAlive(replica)).forEach(this::remove);
                }
            } catch (ApiException e) {
                log.warn("cannot renew this replica's Lease", "error", e.reason());
            } catch (StowageException _) {
                // Closed.
            }
        }
    }

    private void remove(String replica) {
        cluster.urgent()
                .find(Request.delete(Resource.LEASES.path(namespace, replica), "")
                        .patience(Duration.ZERO));
    }

    private void keepJudging() {
        try {
            while (true) {
                Thread.sleep(250);
                Set<String> now = seen.keySet().stream().filter(this::isAlive).collect(Collectors.toSet());
                if (!now.equals(live)) {
                    live = now;
                    log.info("the replicas have changed", "replicas", String.valueOf(now.size()), "self", self);
                    listener.sharesChanged();
                }
            }
        } catch (InterruptedException _) {
            // Closed.
        }
    }

    private boolean isAlive(String replica) {
        Seen last = seen.get(replica);
        return last != null && System.nanoTime() - last.at() < (replica.equals(self) ? TRUSTED : LIFETIME).toNanos();
    }

    @Override
    public void onAdd(Lease lease) {
        Seen now = new Seen(lease.getMetadata().getResourceVersion(), System.nanoTime());
        seen.merge(
                lease.getMetadata().getName(), now, (last, _) -> last.version().equals(now.version()) ? last : now);
    }

    @Override
    public void onUpdate(Lease before, Lease lease) {
        onAdd(lease);
        if (!pushesOf(before).equals(pushesOf(lease))) {
            listener.pushed(List.of(pushesOf(lease).split(" ")));
        }
    }

    @Override
    public void onDelete(Lease lease, boolean unsure) {
        seen.remove(lease.getMetadata().getName());
    }

    private static String pushesOf(Lease lease) {
        return lease.getMetadata().getAnnotations().getOrDefault(PUSHES, "");
    }

    /** Hands this replica's share over at once. */
    @Override
    public void close() {
        live = Set.of();
        judge.interrupt();
        renewer.interrupt();
        informer.close();
        try {
            remove(self);
        } catch (StowageException _) {
            // It lapses by itself.
        }
    }
}
