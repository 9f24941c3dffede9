package dev.stowage.cluster;

import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Lazy;
import dev.stowage.programs.Parallel;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The cluster that a run is aimed at, if any. It connects on first use, so a reader may still choose the context. */
public final class Target implements AutoCloseable {
    private final @Nullable Function<String, Cluster> connect;
    private final boolean rehearsal;
    private final Lazy<Cluster> cluster = new Lazy<>(this::open);
    private final Lazy<String> version = new Lazy<>(() -> Apis.versionOf(cluster.get()));
    private final Lazy<Apis> apis;
    private final boolean shared;
    private final EarlyCrds earlyCrds = new EarlyCrds();
    private volatile String context;

    private Target(@Nullable Function<String, Cluster> connect, String context, boolean rehearsal) {
        this(connect, context, rehearsal, null);
    }

    private Target(
            @Nullable Function<String, Cluster> connect,
            String context,
            boolean rehearsal,
            @Nullable Function<Cluster, Apis> sharedDiscovery) {
        this.shared = sharedDiscovery != null;
        this.apis = new Lazy<>(() -> sharedDiscovery == null
                ? Apis.discover(cluster.get(), version.get())
                : sharedDiscovery.apply(cluster.get()));
        this.connect = connect;
        this.context = context;
        this.rehearsal = rehearsal;
    }

    public static Target none() {
        return new Target(null, "", true);
    }

    /** Takes the context the user chose, or none; {@code connect} is given the final choice. */
    public static Target of(String context, Function<String, Cluster> connect) {
        return new Target(connect, context, false);
    }

    /** A cluster whose connection and discovery serve many runs. The caller does not close it. */
    public static Target shared(Cluster cluster, Function<Cluster, Apis> discover) {
        return new Target(_ -> cluster, "", false, discover);
    }

    /** A sandbox, which stands in for whichever cluster the input names, and in which no pod runs. */
    public static Target rehearsal(Cluster sandbox) {
        return new Target(_ -> sandbox, "", true);
    }

    /** The same connection with nothing remembered, to plan again after the cluster has changed. */
    public Target refreshed() {
        return exists() ? new Target(_ -> cluster(), context, rehearsal) : this;
    }

    public boolean exists() {
        return connect != null;
    }

    /** True for a sandbox and for no cluster at all. */
    public boolean isRehearsal() {
        return rehearsal;
    }

    /** Aims the run at the context that its input names; refuses if the user chose another. */
    public void requireContext(String wanted) {
        if (rehearsal) {
            return;
        }
        String chosen = cluster.isComputed() ? cluster().context() : context;
        if (!chosen.isEmpty() && !chosen.equals(wanted)) {
            throw new StowageException(
                    "the input is meant for the context " + wanted + ", not " + chosen,
                    "Run it with --context " + wanted + ".");
        }
        context = wanted;
    }

    public Cluster cluster() {
        return cluster.get();
    }

    /**
     * Returns once the connection is open. Discovery then goes on in the background and, for a run that is likely to need it, so does the
     * slow listing of CRDs.
     */
    public void getGoing(boolean withCrds) {
        if (exists() && !shared && !apis.isComputed()) {
            version.get();
            var _ = Parallel.start(apis);
            if (withCrds) {
                earlyCrds.start(cluster());
            }
        }
    }

    public EarlyCrds earlyCrds() {
        return earlyCrds;
    }

    /** What the cluster served when first asked. */
    public Apis apis() {
        return apis.get();
    }

    /** The live object in its preferred version. Empty if it, its kind or the cluster does not exist. */
    public Optional<ObjectNode> find(ObjectId id) {
        return exists() ? apis().find(id.kind()).flatMap(resource -> cluster().find(resource, id)) : Optional.empty();
    }

    private Cluster open() {
        if (connect == null) {
            throw new IllegalStateException("this run has no cluster");
        }
        return connect.apply(context);
    }

    @Override
    public void close() {
        if (cluster.isComputed()) {
            cluster().close();
        }
    }
}
